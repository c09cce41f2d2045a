/* The faces of a cube, projected onto the sphere. Across a face, u runs right and v runs down,
 * each from -1 to 1. */
#ifndef CORE_SPHERE_CUBE_H
#define CORE_SPHERE_CUBE_H

#include "core/base/batch.h"

typedef struct cube_face {
    vec3 centre, right, down;
} cube_face;

extern const cube_face cube_faces[PLANET_FACE_COUNT];

/* From u or v to the offset on the cube's flat face. With the even mapping the largest cell has
 * 1.27 times the area of the smallest, against 5.2 times without it. Good to |u| = 1.5. */
static inline double cube_offset(planet_mapping mapping, double u) {
    return mapping == PLANET_MAPPING_EVEN ? u / sqrt(1.75 - 0.75 * u * u) : u;
}

/* Not of length 1. */
static inline vec3 cube_point(planet_face face, double right, double down) {
    const cube_face *axes = &cube_faces[face];
    return vec_step(vec_step(axes->centre, axes->right, right), axes->down, down);
}

/* The even mapping's inverse. */
static inline double cube_coordinate_of(double offset) {
    return offset * sqrt(1.75 / (1 + 0.75 * offset * offset));
}

/* Where a direction meets a face's plane. */
typedef struct cube_spot {
    planet_face face;
    double right, down;
} cube_spot;

static inline cube_spot cube_project(planet_face face, vec3 direction) {
    const cube_face *axes = &cube_faces[face];
    double per_depth = 1 / vec_dot(direction, axes->centre);
    return (cube_spot){face, vec_dot(direction, axes->right) * per_depth,
                       vec_dot(direction, axes->down) * per_depth};
}

static inline cube_spot cube_locate(vec3 direction) {
    double x = fabs(direction.x), y = fabs(direction.y), z = fabs(direction.z);
    return cube_project(x >= y && x >= z ? PLANET_FACE_PX + (direction.x < 0)
                        : y >= z         ? PLANET_FACE_PY + (direction.y < 0)
                                         : PLANET_FACE_PZ + (direction.z < 0),
                        direction);
}

/* The column or row, of `size`, at an offset on an evenly mapped face. */
static inline int cube_line_at(int size, double offset) {
    return clamp_i((int)((cube_coordinate_of(offset) + 1) * 0.5 * size), 0, size - 1);
}

static inline size_t cube_cell_at(int size, vec3 direction) {
    const cube_spot spot = cube_locate(direction);
    int row = (int)spot.face * size + cube_line_at(size, spot.down);
    return (size_t)row * (size_t)size + (size_t)cube_line_at(size, spot.right);
}

/* A point on an evenly mapped face, in cells from its corner; it may lie a little outside. */
static inline vec3 cube_direction(int size, planet_face face, double column, double row) {
    return vec_unit(cube_point(face, cube_offset(PLANET_MAPPING_EVEN, 2 * column / size - 1),
                               cube_offset(PLANET_MAPPING_EVEN, 2 * row / size - 1)));
}

/* The middles of one batch of the evenly mapped cube's cells, and about how many steradians each
 * covers. Cells are numbered by face, row and column; `size` is a multiple of 16. */
void cube_cell_batch(int size, size_t batch, direction_batch *points, float *areas);

#endif
