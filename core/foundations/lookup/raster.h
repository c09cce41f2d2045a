/* Values stored over the sphere and read back smoothly. Each face of an evenly mapped cube reaches
 * a little past its edges, and faces are cross-faded where they overlap, so there is no seam. */
#ifndef CORE_FOUNDATIONS_LOOKUP_RASTER_H
#define CORE_FOUNDATIONS_LOOKUP_RASTER_H

#include "core/foundations/kernel/texels.h"

planet_status raster_init(raster *self, int size, size_t depth, const noise_kernel *kernel);
size_t raster_bytes(const raster *self);

/* Texels are filled a batch at a time. */
static inline size_t raster_batches(const raster *self) {
    return divide_up(self->count, BATCH);
}
void raster_directions(const raster *self, size_t batch, direction_batch *out);

/* A quadratic B-spline, which never leaves the range of the texels. */
void raster_sample(const raster *self, const direction_batch *points,
                   float4 out[][RASTER_DEPTH_MAX]);

#endif
