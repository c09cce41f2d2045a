#include "core/stages/valleys/country/guide.h"

#include "core/foundations/base/run.h"
#include "core/stages/valleys/country/levels.h"

/* Squares share their outer samples. */
enum { SIDE = 16, CELLS = SIDE - 1 };

double guide_spacing(int level) {
    return 0.5 / EARTH_RADIUS * cell_metres(level);
}

static int face_cells(int level) {
    return (int)(PI / 2 * EARTH_RADIUS / cell_metres(level));
}

static void sample_square(const ground *land, int level, planet_face face, int left, int top,
                          float *out) {
    direction_batch points;
    layer_values values;
    double columns[BATCH], rows[BATCH];
    planet_face faces[BATCH];
    for (int i = 0; i < BATCH; i++) {
        int row = top + i / SIDE;
        columns[i] = left + i % SIDE;
        rows[i] = row;
        faces[i] = face;
    }
    batch_seal(&points, BATCH);
    cube_directions(face_cells(level), faces, columns, rows, &points);
    ground_evaluate(land, &points, guide_spacing(level), &values);
    memcpy(out, values.height, sizeof values.height);
}

float guide_height(guide *self, const ground *land, vec3 place, int level, jmp_buf stop) {
    cube_places at;
    cube_place(face_cells(level), place, &at, 0);
    int column = (int)at.column[0], row = (int)at.row[0], across = column / CELLS,
        down = row / CELLS;
    uint64_t face = (uint64_t)at.face[0],
             name = (uint64_t)level << 56 | face << 48 | (uint64_t)down << 24 | (uint64_t)across;
    /* Neighbouring squares never share a slot. */
    size_t slot =
        ((size_t)level * 53 + face * 19 + (size_t)down * 37 + (size_t)across) % GUIDE_SQUARES;
    if (self->names[slot] != name) {
        if (run_is_cancelled())
            longjmp(stop, 1);
        sample_square(land, level, (planet_face)face, across * CELLS, down * CELLS,
                      self->heights[slot]);
        self->names[slot] = name;
    }
    const float *corner = &self->heights[slot][row % CELLS * SIDE + column % CELLS];
    float right = (float)(at.column[0] - column);
    return TRUE_RELIEF * mix(mix(corner[0], corner[1], right),
                             mix(corner[SIDE], corner[SIDE + 1], right), (float)(at.row[0] - row));
}
