/* What becomes of rivers, lakes and roads where strokes have moved the ground. */
#ifndef CORE_STAGES_STAMPS_SPILL_H
#define CORE_STAGES_STAMPS_SPILL_H

#include "core/stages/values/values.h"

/* Each takes a point's height from before the strokes. The first dries ground that they have raised
 * out of the water. The second also thins a river away, and banks a lake up, where they
 * have dug. */
void spill_bury(float natural, size_t i, field_values *out);
void spill_contain(float natural, size_t i, field_values *out);

static inline void dry_out(water_values *water, size_t i) {
    water->kind[i] = WATER_NONE;
    water->wet[i] = 0;
}

#endif
