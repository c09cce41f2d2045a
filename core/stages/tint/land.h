#ifndef CORE_STAGES_TINT_LAND_H
#define CORE_STAGES_TINT_LAND_H

#include "core/stages/contracts/surface.h"

/* Paints a whole batch, if it is all dry and coloured by height alone. Says whether it did. */
bool land_paint_plainly(const paintbox *box, size_t count, field_values *values);

/* Sets the biome and the colour of each point that is not at sea. */
void land_paint(const paintbox *box, size_t count, field_values *values, float4 *colors);

#endif
