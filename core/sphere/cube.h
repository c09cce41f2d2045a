/* The faces of a cube, projected onto the sphere. Across a face, u runs right and v runs down,
 * each from -1 to 1. */
#ifndef CORE_SPHERE_CUBE_H
#define CORE_SPHERE_CUBE_H

#include "core/base/vec.h"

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

/* The middle of a cell of the evenly mapped cube, and about how many steradians it covers.
 * Cells are numbered by face, row and column. */
vec3 cube_cell(int size, size_t cell, double *area);

#endif
