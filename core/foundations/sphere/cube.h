/* The faces of a cube, projected onto the sphere. Across a face, u runs right and v runs down,
 * each from -1 to 1. */
#ifndef CORE_FOUNDATIONS_SPHERE_CUBE_H
#define CORE_FOUNDATIONS_SPHERE_CUBE_H

#include "core/foundations/base/batch.h"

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

/* The column or row, of `size`, at an offset on an evenly mapped face. */
static inline int cube_line_at(int size, double offset) {
    return clamp_i((int)((cube_coordinate_of(offset) + 1) * 0.5 * size), 0, size - 1);
}

/* Where each point of a batch lies on the evenly mapped cube, in cells from its face's corner. */
typedef struct cube_places {
    double face[BATCH], column[BATCH], row[BATCH];
} cube_places;

/* Without branches, so that it is vectorised. */
static inline void cube_place(int size, vec3 p, cube_places *out, size_t i) {
    double x = fabs(p.x), y = fabs(p.y), z = fabs(p.z), depth = max_d(x, max_d(y, z));
    /* Each is 1 or 0. As conditions, gcc would work out every combination of them. */
    double on_x = x == depth ? 1 : 0, on_y = y == depth ? 1 - on_x : 0, on_z = 1 - on_x - on_y;
    double sign = copysign(1, on_x * p.x + on_y * p.y + on_z * p.z);
    double right = on_y * p.x + sign * (on_z * p.x - on_x * p.z);
    double down = on_y * sign * p.z - (1 - on_y) * p.y;
    out->face[i] = 0.5 + 2 * on_y + 4 * on_z - 0.5 * sign;
    out->column[i] = (right * sqrt(1.75 / (depth * depth + 0.75 * right * right)) + 1) * 0.5 * size;
    out->row[i] = (down * sqrt(1.75 / (depth * depth + 0.75 * down * down)) + 1) * 0.5 * size;
}

static inline size_t cube_cell_of(int size, const cube_places *places, size_t i) {
    int row = (int)places->face[i] * size + min_i((int)places->row[i], size - 1);
    return (size_t)row * (size_t)size + (size_t)min_i((int)places->column[i], size - 1);
}

/* The same for one direction. */
size_t cube_cell_at(int size, vec3 direction);

/* A point on an evenly mapped face, in cells from its corner; it may lie a little outside. */
static inline vec3 cube_direction(int size, planet_face face, double column, double row) {
    return vec_unit(cube_point(face, cube_offset(PLANET_MAPPING_EVEN, 2 * column / size - 1),
                               cube_offset(PLANET_MAPPING_EVEN, 2 * row / size - 1)));
}

/* The same for each of a batch whose count is set. */
void cube_directions(int size, const planet_face *faces, const double *columns, const double *rows,
                     direction_batch *points);

/* The middles of one batch of the evenly mapped cube's cells, and about how many steradians each
 * covers. Cells are numbered by face, row and column; `size` is a multiple of 16. */
void cube_cell_batch(int size, size_t batch, direction_batch *points, float *areas);

/* A random place well inside each of those cells. */
void cube_jittered_batch(int size, size_t batch, uint64_t *random, direction_batch *points);

#endif
