#include "core/foundations/sphere/cube.h"

#include "core/foundations/base/random.h"

const cube_face cube_faces[PLANET_FACE_COUNT] = {
    [PLANET_FACE_PX] = {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    [PLANET_FACE_NX] = {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    [PLANET_FACE_PY] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    [PLANET_FACE_NY] = {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    [PLANET_FACE_PZ] = {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
    [PLANET_FACE_NZ] = {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
};

static vec3 cube_cell(int size, size_t cell, float *area) {
    int row = (int)cell / size;
    double u = (2.0 * ((int)cell % size) + 1 - size) / size,
           v = (2.0 * (row % size) + 1 - size) / size;
    vec3 point = cube_point((planet_face)(row / size), cube_offset(PLANET_MAPPING_EVEN, u),
                            cube_offset(PLANET_MAPPING_EVEN, v));
    double length = vec_length(point);
    /* The Jacobian of the mapping and the projection together. */
    double shrink = 1 / (sqrt((1.75 - 0.75 * u * u) * (1.75 - 0.75 * v * v)) * length);
    *area = (float)(1.75 * 1.75 * shrink * shrink * shrink * 4 / (size * size));
    return vec_scale(point, 1 / length);
}

void cube_cell_batch(int size, size_t batch, direction_batch *points, float *areas) {
    for (size_t i = 0; i < BATCH; i++)
        batch_set(points, i, cube_cell(size, batch * BATCH + i, &areas[i]));
    batch_seal(points, BATCH);
}

size_t cube_cell_at(int size, vec3 direction) {
    cube_places place;
    cube_place(size, direction, &place, 0);
    return cube_cell_of(size, &place, 0);
}

void cube_directions(int size, const planet_face *faces, const double *columns, const double *rows,
                     direction_batch *points) {
    double right[BATCH], down[BATCH];
    size_t count = points->count;
    for (size_t i = 0; i < count; i++) {
        right[i] = cube_offset(PLANET_MAPPING_EVEN, 2 * columns[i] / size - 1);
        down[i] = cube_offset(PLANET_MAPPING_EVEN, 2 * rows[i] / size - 1);
    }
    for (size_t i = 0; i < count; i++)
        batch_set(points, i, cube_point(faces[i], right[i], down[i]));
    batch_normalize(points);
}

void cube_jittered_batch(int size, size_t batch, uint64_t *random, direction_batch *points) {
    double columns[BATCH], rows[BATCH];
    planet_face faces[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        int cell = (int)(batch * BATCH + i), row = cell / size;
        columns[i] = cell % size + random_between(random, 0.12, 0.88);
        rows[i] = row % size + random_between(random, 0.12, 0.88);
        faces[i] = (planet_face)(row / size);
    }
    batch_seal(points, BATCH);
    cube_directions(size, faces, columns, rows, points);
}
