/* The water near a site. */
#ifndef CORE_OUTPUTS_FEATURES_WATERSIDE_H
#define CORE_OUTPUTS_FEATURES_WATERSIDE_H

#include "core/field/field.h"
#include "core/foundations/base/earth.h"

/* Radians: 20 km at Earth's size. */
#define WATERSIDE (20000.0 / EARTH_RADIUS)

/* Whether one runs through a sample's footprint. */
static inline bool has_stream(const field_values *values, size_t i) {
    return values->water.kind[i] != WATER_SEA && values->water.wet[i] > 0;
}

/* Sets `coastal` and `fresh_water` only where such water has been found within WATERSIDE. */
void find_waterside(const planet_field *field, planet_site *site);

#endif
