#ifndef CORE_STAGES_TINT_LAND_H
#define CORE_STAGES_TINT_LAND_H

#include "core/stages/contracts/surface.h"

/* Paints a whole batch, if it is all dry and coloured by height alone. Says whether it did. */
bool land_paint_plainly(const paintbox *box, size_t count, field_values *values);

/* Sets point i's biome too. */
float4 land_color(const paintbox *box, field_values *values, size_t i);

#endif
