/* What the ground offers to people. Both take values with their colour. */
#ifndef CORE_OUTPUTS_ATLAS_LIVING_H
#define CORE_OUTPUTS_ATLAS_LIVING_H

#include "core/field/field.h"

/* Dry land with air, light, some water and a summer, that is not too hot. */
bool is_habitable(const field_values *values, size_t i);

/* For crops: 0 where nothing grows, to 1 on a warm, level and well-watered plain. */
float fertility_at(const field_values *values, size_t i);

/* The usual rise over run of the hillsides; 0 without valleys. */
static inline float steepness_at(const field_values *values, size_t i) {
    return values->landform.known ? values->landform.slope[i] + values->landform.rugged[i] : 0;
}

#endif
