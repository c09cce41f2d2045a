/* Rivers and lakes are laid out as straight lines in a bent copy of the sphere. */
#ifndef CORE_STAGES_WATERWAYS_MEANDER_H
#define CORE_STAGES_WATERWAYS_MEANDER_H

#include "core/foundations/noise/fractal.h"

enum { MEANDER_STAGES = 2 };

/* No point moves further than this many radians. */
#define MEANDER_REACH 0.0045

/* Each stage is gentle enough to be undone; together they bend further than one could. */
typedef struct meander {
    fractal stages[MEANDER_STAGES];
} meander;

void meander_init(meander *self, uint64_t seed, const noise_kernel *kernel);

/* From the planet to the layout, and back. Each pass of `undo` about halves its error. */
void meander_apply(const meander *self, direction_batch *points);
void meander_undo(const meander *self, direction_batch *points, int passes);

#endif
