/* A tile is a square grid, a ring of samples round it for normals, and perhaps a skirt. */
#include "core/foundations/base/run.h"
#include "core/outputs/lod/layout.h"

/* The ring is its top, bottom, left and right sides, without corners. */
static size_t sample_at(int rows, int column, int row) {
    int side = rows + 1, ring = row < 0         ? column
                                : row > rows    ? side + column
                                : column < 0    ? 2 * side + row
                                : column > rows ? 3 * side + row
                                                : -1;
    return (size_t)(ring < 0 ? row * side + column : side * side + ring);
}

/* Counter-clockwise from the top left. */
uint32_t tile_border_vertex(int rows, size_t number) {
    int along = (int)number % rows;
    int side = (int)number / rows % 4;
    int column = side == 0 ? 0 : side == 1 ? along : side == 2 ? rows : rows - along;
    int row = side == 0 ? along : side == 1 ? rows : side == 2 ? rows - along : 0;
    return (uint32_t)sample_at(rows, column, row);
}

static void add_skirt(int rows, piece_layout *out) {
    out->border_count = 4 * (size_t)rows;
    for (size_t i = 0; i < out->border_count; i++) {
        uint32_t hem = (uint32_t)(out->surface_count + i),
                 next_hem = (uint32_t)(out->surface_count + (i + 1) % out->border_count);
        layout_add_triangle(out, tile_border_vertex(rows, i), hem, next_hem);
        layout_add_triangle(out, tile_border_vertex(rows, i), next_hem,
                            tile_border_vertex(rows, i + 1));
    }
}

void tile_lay_out(const planet_piece *tile, piece_layout *out) {
    int rows = tile->rows;
    uint32_t side = (uint32_t)rows + 1;
    out->surface_count = (size_t)side * side;
    out->sample_count = out->surface_count + 4 * (size_t)side;
    for (int row = -1; row <= rows + 1 && !run_is_cancelled(); row++)
        for (int column = -1; column <= rows + 1; column++)
            if ((row >= 0 && row <= rows) || (column >= 0 && column <= rows))
                out->samples[sample_at(rows, column, row)] =
                    (piece_sample){tile_point(tile, column, row),
                                   {(float)column / (float)rows, (float)row / (float)rows},
                                   0};
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < rows; column++) {
            uint32_t corner = (uint32_t)sample_at(rows, column, row);
            layout_add_triangle(out, corner, corner + side, corner + side + 1);
            layout_add_triangle(out, corner, corner + side + 1, corner + 1);
        }
    if (tile->skirt)
        add_skirt(rows, out);
}

/* Three faces meet at a cube's corner, and each must take the three neighbours in the
 * same order. */
static vec3 corner_normal(vec3 corner, const vec3 *const around[4]) {
    vec3 by_axis[3] = {0};
    for (int i = 0; i < 4; i++) {
        double x = fabs(around[i]->x), y = fabs(around[i]->y), z = fabs(around[i]->z);
        /* Each has moved in along one axis; on a cube of one cell, right across. */
        by_axis[around[i]->x * corner.x < 0 || (x < y && x < z) ? 0
                : around[i]->y * corner.y < 0 || y < z          ? 1
                                                                : 2] = *around[i];
    }
    vec3 normal =
        vec_unit(vec_cross(vec_sub(by_axis[1], by_axis[0]), vec_sub(by_axis[2], by_axis[0])));
    return vec_dot(normal, corner) < 0 ? vec_scale(normal, -1) : normal;
}

vec3 tile_normal(const planet_piece *tile, const vec3 *positions, int column, int row) {
    int rows = tile->rows, last = (1 << tile->level) - 1;
    const vec3 *const around[4] = {
        &positions[sample_at(rows, column + 1, row)], &positions[sample_at(rows, column - 1, row)],
        &positions[sample_at(rows, column, row - 1)], &positions[sample_at(rows, column, row + 1)]};
    if (((column == 0 && tile->x == 0) || (column == rows && tile->x == last)) &&
        ((row == 0 && tile->y == 0) || (row == rows && tile->y == last)))
        return corner_normal(positions[sample_at(rows, column, row)], around);
    return vec_unit(vec_cross(vec_sub(*around[0], *around[1]), vec_sub(*around[2], *around[3])));
}
