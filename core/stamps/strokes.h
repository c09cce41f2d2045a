/* Brushes placed by hand, applied after everything else. Heights are normalised. */
#ifndef CORE_STAMPS_STROKES_H
#define CORE_STAMPS_STROKES_H

#include "core/stamps/stamp_set.h"

/* Starts zeroed. A stamp without a brush flattens, to its `height`. */
typedef struct strokes {
    stamp_set set;
    double amplitude;
} strokes;

/* Call stamp_set_release whatever this returns. Levels that are NaN must then be filled in. */
planet_status strokes_init(strokes *self, const planet_recipe *recipe, uint64_t seed,
                           const noise_kernel *kernel);

/* Of a flattened site, this far from its middle as a chord: a plane rises away from a sphere. */
float strokes_plane_height(const strokes *self, const stamp *site, double distance);

/* Applies those of a list's strokes that are numbered below `end`. `levelled` is how much of the
 * point has been flattened. */
float strokes_apply(const strokes *self, cap_list near, size_t end, vec3 direction, double spacing,
                    float height, float *levelled);

#endif
