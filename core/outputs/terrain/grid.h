/* A window's samples, with a ring round them that belongs to its neighbours. */
#ifndef CORE_OUTPUTS_TERRAIN_GRID_H
#define CORE_OUTPUTS_TERRAIN_GRID_H

#include "core/field/field.h"

typedef struct grid_sample {
    float ground, top; /* metres; the second is greater where there is water */
    uint8_t color[3];
    bool clear; /* open water, and not ice or lava */
} grid_sample;

typedef struct terrain_grid {
    int width;
    double size;
    grid_sample *samples; /* free() them, whatever terrain_grid_sample returns */
} terrain_grid;

/* Colours are those seen from above, unless the spec has no water. */
planet_status terrain_grid_sample(terrain_grid *self, const planet_field *field,
                                  const planet_map_spec *spec, bool colors,
                                  const planet_runner *runner);

/* Each runs from -1 to the width. */
static inline grid_sample *terrain_grid_at(const terrain_grid *self, int row, int column) {
    return &self->samples[(size_t)(row + 1) * (size_t)(self->width + 2) + (size_t)(column + 1)];
}

static inline vec3 terrain_grid_position(const terrain_grid *self, int row, int column,
                                         float height) {
    double steps = self->width - 1;
    return (vec3){(column / steps - 0.5) * self->size, height, (row / steps - 0.5) * self->size};
}

static inline void terrain_grid_uv(const terrain_grid *self, int row, int column, float out[2]) {
    out[0] = (float)column / (float)(self->width - 1);
    out[1] = (float)row / (float)(self->width - 1);
}

/* The two triangles of a cell, from its corners: north-west, north-east, south-west, south-east. */
static inline void terrain_cell_indices(const uint32_t corners[4], uint32_t *out) {
    memcpy(out,
           (uint32_t[]){corners[0], corners[2], corners[3], corners[0], corners[3], corners[1]},
           6 * sizeof *out);
}

#endif
