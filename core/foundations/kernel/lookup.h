/* Finding points on the cube and reading rasters there. Part of the kernel. */
#ifndef CORE_FOUNDATIONS_KERNEL_LOOKUP_H
#define CORE_FOUNDATIONS_KERNEL_LOOKUP_H

#include "core/foundations/kernel/texels.h"

static void place_on_cube(int size, const direction_batch *restrict points,
                          cube_places *restrict out) {
    for (size_t i = 0; i < points->count; i++)
        cube_place(size, batch_get(points, i), out, i);
}

typedef float float8 __attribute__((vector_size(32), aligned(16), may_alias));

static void read_raster(const raster *map, const cube_places *restrict at, size_t count,
                        float4 out[restrict][RASTER_DEPTH_MAX]) {
    float across[3][BATCH], down[3][BATCH];
    int corners[BATCH], span = map->span;
    for (size_t i = 0; i < count; i++) {
        int column = raster_spline(at->column[i], &across[0][i], &across[1][i], &across[2][i]);
        corners[i] = ((int)at->face[i] * span +
                      raster_spline(at->row[i], &down[0][i], &down[1][i], &down[2][i])) *
                         span +
                     column;
    }
#define ROW(texel) \
    ((texel)[0] * across[0][i] + (texel)[1] * across[1][i] + (texel)[2] * across[2][i])
#define SQUARE(texel)                                             \
    (ROW(texel) * down[0][i] + ROW((texel) + span) * down[1][i] + \
     ROW((texel) + span + span) * down[2][i])
    const float4 *texels = map->texels;
    if (map->depth == 1)
        for (size_t i = 0; i < count; i++)
            out[i][0] = SQUARE(texels + corners[i]);
    else
        for (size_t i = 0; i < count; i++)
            *(float8 *)out[i] = SQUARE((const float8 *)texels + corners[i]);
#undef SQUARE
#undef ROW
}

#endif
