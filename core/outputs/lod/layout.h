/* Where a piece's samples lie and how they join, before the field is asked about them. */
#ifndef CORE_OUTPUTS_LOD_LAYOUT_H
#define CORE_OUTPUTS_LOD_LAYOUT_H

#include "core/outputs/lod/chart.h"

typedef struct piece_sample {
    vec3 direction;
    float uv[2];
    float edge; /* the share of a patch's sample that is taken at its edge's spacing */
} piece_sample;

/* Owns its arrays. The first `surface_count` samples are the vertices; a tile's ring follows. */
typedef struct piece_layout {
    piece_sample *samples;
    size_t sample_count, surface_count;
    uint32_t *indices;
    size_t triangle_count;
    size_t border_count; /* a patch's first vertices, or a tile's skirt vertices */
} piece_layout;

/* These fill arrays of the right size, and set the counts. */
void tile_lay_out(const planet_piece *tile, piece_layout *out);
void patch_lay_out(const chart *patch, piece_layout *out);

/* The vertex that a tile's skirt vertex hangs from. */
uint32_t tile_border_vertex(int rows, size_t number);

/* From the positions of all the samples. */
vec3 tile_normal(const planet_piece *tile, const vec3 *positions, int column, int row);

static inline void layout_add_triangle(piece_layout *self, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = &self->indices[3 * self->triangle_count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

#endif
