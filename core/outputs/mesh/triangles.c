#include "core/outputs/mesh/mesh.h"

/* Cells go out in strips this wide, so that the row above is still in a GPU's vertex cache. */
enum { STRIP = 6 };

typedef struct triangle_job {
    const sphere_grid *grid;
    uint32_t *indices;
    int strips; /* per sheet */
} triangle_job;

static void row_vertices(const sphere_grid *grid, grid_point start, int width, uint32_t *out) {
    int n = grid->n;
    if (start.row < n && start.column + width < n)
        for (int i = 0; i <= STRIP; i++)
            out[i] = (uint32_t)((start.sheet * n + start.row) * n + start.column + i);
    else
        for (int i = 0; i <= width; i++)
            out[i] = grid_vertex(grid, (grid_point){start.sheet, start.column + i, start.row});
}

static planet_status triangulate_strip(void *data, size_t index) {
    const triangle_job *job = data;
    const sphere_grid *grid = job->grid;
    int n = grid->n, sheet = (int)index / job->strips, first = (int)index % job->strips * STRIP;
    int width = min_i(STRIP, n - first);
    bool cube = grid->topology == PLANET_TOPOLOGY_CUBE;
    uint32_t *out = job->indices + (size_t)(sheet * n + first) * (size_t)n * 6;
    uint32_t rows[2][STRIP + 1] = {0};
    row_vertices(grid, (grid_point){sheet, first, 0}, width, rows[0]);
    for (int row = 0; row < n; row++) {
        uint32_t *near = rows[row & 1], *far = rows[~row & 1];
        row_vertices(grid, (grid_point){sheet, first, row + 1}, width, far);
        /* Right to left, which meshopt encodes in 1.3 bytes a triangle; the other way takes 3.3. */
        for (int i = width - 1; i >= 0; i--, out += 6) {
            /* A cube's cells are cut along their short diagonal, which points at a corner. */
            bool flip = cube && (2 * (first + i) < n) != (2 * row < n);
            out[0] = flip ? far[i] : near[i];
            out[1] = near[i + 1];
            out[2] = far[i + 1];
            out[3] = near[i];
            out[4] = flip ? near[i + 1] : far[i + 1];
            out[5] = far[i];
        }
    }
    return PLANET_OK;
}

planet_status mesh_triangulate(planet_mesh *mesh, const sphere_grid *grid,
                               const planet_runner *runner) {
    mesh->triangle_count = 2 * (grid->vertex_count - 2);
    mesh->indices = planet_alloc(mesh->triangle_count * 3 * sizeof *mesh->indices);
    if (!mesh->indices)
        return PLANET_NO_MEMORY;
    triangle_job job = {grid, mesh->indices, (grid->n + STRIP - 1) / STRIP};
    return planet_run(runner, (size_t)job.strips * (size_t)grid->sheets, triangulate_strip, &job);
}
