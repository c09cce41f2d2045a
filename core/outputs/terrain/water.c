/* Every cell with a wet corner is covered. At its dry corners the water runs on level into the
 * bank, so the shore is where the two meshes cross, and not a staircase of cells. */
#include "core/outputs/terrain/water.h"

#include <stdlib.h>

#include "core/outputs/mesh/mesh.h"

/* Of open water. */
enum { OPACITY = 204 };

#define UNUSED UINT32_MAX

static bool is_wet(const grid_sample *sample) {
    return sample->top > sample->ground;
}

static bool is_covered(const terrain_grid *grid, int row, int column) {
    const grid_sample *north = terrain_grid_at(grid, row, column),
                      *south = terrain_grid_at(grid, row + 1, column);
    return is_wet(north) || is_wet(north + 1) || is_wet(south) || is_wet(south + 1);
}

/* The sample itself if it is wet, or else the lowest wet one beside it. */
static const grid_sample *water_at(const terrain_grid *grid, int row, int column) {
    const grid_sample *own = terrain_grid_at(grid, row, column), *lowest = own;
    for (int i = 0; i < 9 && !is_wet(own); i++) {
        const grid_sample *near = terrain_grid_at(grid, row + i / 3 - 1, column + i % 3 - 1);
        if (is_wet(near) && (lowest == own || near->top < lowest->top))
            lowest = near;
    }
    return lowest;
}

static void write_vertex(const terrain_grid *grid, int row, int column, const uint16_t *linear,
                         planet_mesh *out, size_t vertex) {
    const grid_sample *water = water_at(grid, row, column);
    float level = min_f(water->top, terrain_grid_at(grid, row, column)->top);
    mesh_set_vertex(out, vertex, terrain_grid_position(grid, row, column, level), (vec3){0, 1, 0});
    const uint8_t color[4] = {water->color[0], water->color[1], water->color[2],
                              water->clear ? OPACITY : 255};
    if (out->streams[PLANET_STREAM_COLOR]) {
        mesh_set_color(out, vertex, linear, color, (uint16_t)(257 * color[3]));
        return;
    }
    memcpy((uint8_t *)out->streams[PLANET_STREAM_SRGB] + sizeof color * vertex, color,
           sizeof color);
    terrain_grid_uv(grid, row, column, mesh_uv(out, vertex));
}

/* Numbers the vertices that are used. With `indices`, also writes the triangles. */
static size_t cover_cells(const terrain_grid *grid, uint32_t *numbers, uint32_t *vertices,
                          uint32_t *indices) {
    size_t cells = 0, width = (size_t)grid->width;
    for (int row = 0; row + 1 < grid->width; row++)
        for (int column = 0; column + 1 < grid->width; column++) {
            if (!is_covered(grid, row, column))
                continue;
            uint32_t corners[4];
            for (size_t i = 0; i < 4; i++) {
                uint32_t *number = &numbers[((size_t)row + i / 2) * width + (size_t)column + i % 2];
                corners[i] = *number = *number == UNUSED ? (*vertices)++ : *number;
            }
            if (indices)
                terrain_cell_indices(corners, indices + 6 * cells);
            cells++;
        }
    return cells;
}

planet_status terrain_water_mesh(const terrain_grid *grid, bool textured, planet_mesh *out) {
    size_t width = (size_t)grid->width;
    uint32_t *numbers = planet_alloc(width * width * sizeof *numbers), vertices = 0;
    if (!numbers)
        return PLANET_NO_MEMORY;
    memset(numbers, 0xFF, width * width * sizeof *numbers);
    size_t cells = cover_cells(grid, numbers, &vertices, NULL);
    unsigned streams =
        PLANET_STREAM_BIT(POSITION) | PLANET_STREAM_BIT(NORMAL) |
        (textured ? PLANET_STREAM_BIT(UV) | PLANET_STREAM_BIT(SRGB) : PLANET_STREAM_BIT(COLOR));
    planet_status status = cells ? mesh_allocate(out, vertices, 2 * cells, streams) : PLANET_OK;
    if (cells && status == PLANET_OK) {
        uint16_t linear[256];
        planet_linear_table(linear);
        cover_cells(grid, numbers, &vertices, out->indices);
        for (size_t i = 0; i < width * width; i++)
            if (numbers[i] != UNUSED)
                write_vertex(grid, (int)(i / width), (int)(i % width), linear, out, numbers[i]);
    }
    free(numbers);
    return status;
}
