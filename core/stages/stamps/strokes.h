/* Brushes placed by hand, applied after everything else. Heights are normalised. */
#ifndef CORE_STAGES_STAMPS_STROKES_H
#define CORE_STAGES_STAMPS_STROKES_H

#include "core/stages/stamps/stamp_set.h"

/* Starts zeroed. A stamp without a brush flattens, to its `height`. */
typedef struct strokes {
    stamp_set set;
    double amplitude;
} strokes;

/* Call stamp_set_release whatever this returns. Levels that are NaN must then be filled in. */
planet_status strokes_init(strokes *self, const planet_recipe *recipe, double amplitude,
                           uint64_t seed, const noise_kernel *kernel);

/* Of a flattened site, this far from its middle as a chord: a plane rises away from a sphere. */
float strokes_plane_height(const strokes *self, const stamp *site, double distance);

/* Applies the strokes numbered below `end` to the heights. `levelled` rises to how much of each
 * point has been flattened. */
void strokes_apply(const strokes *self, size_t end, const direction_batch *points, double spacing,
                   float *heights, float *levelled);

#endif
