/* From height, water and climate to biome and colour. */
#ifndef CORE_STAGES_TINT_TINT_H
#define CORE_STAGES_TINT_TINT_H

#include "core/field/field.h"

void surface_paint(const planet_field *field, planet_water water, size_t count,
                   field_values *values);

/* The colours of a separate surface for the sea, from the values' climate. Alpha is its opacity. */
void surface_paint_shell(const planet_field *field, size_t count, field_values *values);

/* Paints a whole batch, if it is all dry and coloured by height alone. Says whether it did. */
bool land_paint_plainly(const planet_field *field, size_t count, field_values *values);

/* Sets point i's biome too. */
float4 land_color(const planet_field *field, field_values *values, size_t i);

#endif
