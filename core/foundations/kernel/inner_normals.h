/* Normals along a row of a grid. Part of the kernel. */
#ifndef CORE_FOUNDATIONS_KERNEL_INNER_NORMALS_H
#define CORE_FOUNDATIONS_KERNEL_INNER_NORMALS_H

#include "core/foundations/base/batch.h"

static void inner_normals(const float *here, size_t width, size_t count, bool hexagon, float scale,
                          float *out) {
    enum { SPAN = 3 * BATCH };
    const float *above = here + 3 * width, *below = here - 3 * width;
    const float *left = here - 3, *below_left = below - 3;
    float a[SPAN], b[SPAN], c[SPAN], d[SPAN];
    /* A quadrilateral's area is the cross product of its diagonals; a hexagon is two of them. */
    for (size_t i = 0; i < 3 * count; i++) {
        a[i] = (here[i + 3] - (hexagon ? above[i] : left[i])) * scale;
        b[i] = (hexagon ? above[i + 3] - left[i] : above[i] - below[i]) * scale;
        c[i] = hexagon ? (left[i] - below[i]) * scale : 0;
        d[i] = hexagon ? (below_left[i] - here[i + 3]) * scale : 0;
    }
    /* NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): it misses that 3 divides the
     * count */
    for (size_t i = 0; i < 3 * count; i += 3) {
        float x = (a[i + 1] * b[i + 2] - a[i + 2] * b[i + 1]) +
                  (c[i + 1] * d[i + 2] - c[i + 2] * d[i + 1]);
        float y = (a[i + 2] * b[i] - a[i] * b[i + 2]) + (c[i + 2] * d[i] - c[i] * d[i + 2]);
        float z = (a[i] * b[i + 1] - a[i + 1] * b[i]) + (c[i] * d[i + 1] - c[i + 1] * d[i]);
        /* NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult) */
        float per_length = 1 / sqrtf(x * x + y * y + z * z);
        out[i] = x * per_length;
        out[i + 1] = y * per_length;
        out[i + 2] = z * per_length;
    }
}

#endif
