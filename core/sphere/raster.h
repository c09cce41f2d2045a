/* Values stored over the sphere and read back smoothly. Each face of an evenly mapped cube reaches
 * a little past its edges, and faces are cross-faded where they overlap, so there is no seam. */
#ifndef CORE_SPHERE_RASTER_H
#define CORE_SPHERE_RASTER_H

#include "core/noise/kernel.h"

enum { RASTER_MARGIN = 2 };

struct raster {
    const noise_kernel *kernel;
    int size, span; /* texels across a face, without and with its margins */
    size_t depth;   /* float4s in a texel */
    size_t count;
    float4 *texels; /* by face, row and column; free() it */
};

planet_status raster_init(raster *self, int size, size_t depth, const noise_kernel *kernel);
size_t raster_bytes(const raster *self);

/* Texels are filled a batch at a time. */
static inline size_t raster_batches(const raster *self) {
    return divide_up(self->count, BATCH);
}
void raster_directions(const raster *self, size_t batch, direction_batch *out);

/* The first of three texels along one axis, and their weights. */
static inline int raster_spline(double position, float *first, float *second, float *third) {
    int middle = (int)(position + RASTER_MARGIN);
    float onward = (float)(position + RASTER_MARGIN - middle);
    *first = 0.5F * (1 - onward) * (1 - onward);
    *third = 0.5F * onward * onward;
    *second = 1 - *first - *third;
    return middle - 1;
}

/* A quadratic B-spline, which never leaves the range of the texels. */
void raster_sample(const raster *self, const direction_batch *points,
                   float4 out[][RASTER_DEPTH_MAX]);

#endif
