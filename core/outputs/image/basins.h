/* The map of river basins. */
#ifndef CORE_OUTPUTS_IMAGE_BASINS_H
#define CORE_OUTPUTS_IMAGE_BASINS_H

#include "core/field/field.h"

/* Writes three bytes for each point. */
void paint_basins(const planet_field *field, const direction_batch *points, double spacing,
                  const water_values *water, uint8_t *out);

#endif
