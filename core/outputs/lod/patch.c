/* A patch is a ring of edge vertices and a triangular grid inside it, zipped together. */
#include "core/outputs/lod/layout.h"

/* The grid leaves out its own outer ring, so with 3 rows it is one point. */
static int inner_rows(const planet_piece *patch) {
    return max_i(patch->rows, 3) - 3;
}

uint64_t planet_piece_vertices(const planet_piece *piece) {
    uint64_t rows = (uint64_t)piece->rows, inner = (uint64_t)inner_rows(piece);
    return piece->kind == PLANET_PIECE_TILE
               ? (rows + 1) * (rows + 1) + (piece->skirt ? 4 * rows : 0)
               : (inner + 1) * (inner + 2) / 2 + 3 * (uint64_t)piece->edge_rows;
}

uint64_t planet_piece_triangles(const planet_piece *piece) {
    uint64_t rows = (uint64_t)piece->rows, inner = (uint64_t)inner_rows(piece);
    return piece->kind == PLANET_PIECE_TILE
               ? 2 * rows * rows + (piece->skirt ? 8 * rows : 0)
               : inner * inner + 3 * (inner + (uint64_t)piece->edge_rows);
}

typedef struct grid_place {
    int right, down;
} grid_place;

/* Counter-clockwise round a triangle of this many rows. */
static grid_place along_side(int side, int step, int rows) {
    return side == 0   ? (grid_place){0, step}
           : side == 1 ? (grid_place){step, rows - step}
                       : (grid_place){rows - step, 0};
}

static uint32_t inner_vertex(const piece_layout *layout, int inner, grid_place place) {
    return (uint32_t)layout->border_count +
           (uint32_t)(place.down * (2 * inner + 3 - place.down) / 2 + place.right);
}

static void add_sample(const chart *patch, grid_place place, int rows, float edge,
                       piece_layout *out) {
    out->samples[out->sample_count++] =
        (piece_sample){patch_point(patch, place.right, place.down, rows),
                       {(float)place.right / (float)rows, (float)place.down / (float)rows},
                       edge};
}

/* Takes whichever of the two lines has its next segment's middle sooner. */
static void zip_side(int side, int edge_rows, int inner, piece_layout *out) {
    for (int outer_step = 0, inner_step = 0; outer_step < edge_rows || inner_step < inner;) {
        uint32_t outer = (uint32_t)((side * edge_rows + outer_step) % (3 * edge_rows)),
                 within = inner_vertex(out, inner, along_side(side, inner_step, inner));
        if (inner_step == inner || (outer_step < edge_rows && (2 * outer_step + 1) * (inner + 3) <=
                                                                  (2 * inner_step + 4) * edge_rows))
            layout_add_triangle(out, outer,
                                (uint32_t)((side * edge_rows + ++outer_step) % (3 * edge_rows)),
                                within);
        else
            layout_add_triangle(out, outer,
                                inner_vertex(out, inner, along_side(side, ++inner_step, inner)),
                                within);
    }
}

void patch_lay_out(const chart *patch, piece_layout *out) {
    int edge_rows = patch->piece->edge_rows, inner = inner_rows(patch->piece), rows = inner + 3;
    for (int i = 0; i < 3 * edge_rows; i++)
        add_sample(patch, along_side(i / edge_rows, i % edge_rows, edge_rows), edge_rows, 1, out);
    out->border_count = out->sample_count;
    /* The edge's spacing fades out over two of the coarser rows, so that it leaves no welt. */
    float ramp = min_f(2.0F * (float)rows / (float)min_i(rows, edge_rows), (float)rows / 3);
    for (int down = 0; down <= inner; down++)
        for (int right = 0; right + down <= inner; right++) {
            int from_edge = 1 + min_i(min_i(right, down), inner - right - down);
            add_sample(patch, (grid_place){right + 1, down + 1}, rows,
                       smoothstep(ramp, 0, (float)from_edge), out);
            if (right + down == inner)
                continue;
            uint32_t here = inner_vertex(out, inner, (grid_place){right, down}),
                     below = inner_vertex(out, inner, (grid_place){right, down + 1});
            layout_add_triangle(out, here, below, here + 1);
            if (right + down + 1 < inner)
                layout_add_triangle(out, here + 1, below, below + 1);
        }
    out->surface_count = out->sample_count;
    for (int side = 0; side < 3; side++)
        zip_side(side, edge_rows, inner, out);
}
