/* A piece's own coordinates: s runs right and t runs down, from 0 to 1. A patch is the half where
 * s + t <= 1. */
#ifndef CORE_OUTPUTS_LOD_CHART_H
#define CORE_OUTPUTS_LOD_CHART_H

#include "core/foundations/sphere/cube.h"

typedef struct chart {
    const planet_piece *piece;
    vec3 corners[3]; /* a patch's, at (0, 0), (1, 0) and (0, 1) */
    vec3 right;      /* roughly the way that s grows */
} chart;

bool piece_is_valid(const planet_piece *piece);
chart chart_of(const planet_piece *piece);
vec3 chart_direction(const chart *self, double s, double t);

/* Along the surface that has this normal. */
static inline vec3 chart_tangent(const chart *self, vec3 normal) {
    return vec_unit(vec_step(self->right, normal, -vec_dot(self->right, normal)));
}

/* About the radians across a piece. */
static inline double piece_angle(const planet_piece *piece) {
    bool stretched = piece->kind == PLANET_PIECE_TILE && piece->mapping == PLANET_MAPPING_GNOMONIC;
    return (stretched ? 2 : PI / 2) / (1 << piece->level);
}

/* A patch's point at s = right / rows and t = down / rows, with the same bits in every patch that
 * shares it. */
vec3 patch_point(const chart *self, int right, int down, int rows);

/* A tile's vertex, likewise. One past a cube's edge is the next face's own. */
vec3 tile_point(const planet_piece *tile, int column, int row);

#endif
