/* How a raster lies in memory, for the kernel that reads it. */
#ifndef CORE_FOUNDATIONS_KERNEL_TEXELS_H
#define CORE_FOUNDATIONS_KERNEL_TEXELS_H

#include "core/foundations/kernel/kernel.h"

enum { RASTER_MARGIN = 2 };

struct raster {
    const noise_kernel *kernel;
    int size, span; /* texels across a face, without and with its margins */
    size_t depth;   /* float4s in a texel */
    size_t count;
    float4 *texels; /* by face, row and column; free() it */
};

/* The first of three texels along one axis, and their weights. */
static inline int raster_spline(double position, float *first, float *second, float *third) {
    int middle = (int)(position + RASTER_MARGIN);
    float onward = (float)(position + RASTER_MARGIN - middle);
    *first = 0.5F * (1 - onward) * (1 - onward);
    *third = 0.5F * onward * onward;
    *second = 1 - *first - *third;
    return middle - 1;
}

#endif
