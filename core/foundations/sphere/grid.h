/* Subdivided solids, numbered by formula.
 *
 * Each solid is a ring or two of four-cornered sheets between two poles: a sheet is a face of the
 * cube or two triangles of the others. With n segments a side, a sheet owns its points with column
 * and row below n. Those on its two far edges belong to its neighbours, and the poles come last. */
#ifndef CORE_FOUNDATIONS_SPHERE_GRID_H
#define CORE_FOUNDATIONS_SPHERE_GRID_H

#include "core/foundations/base/batch.h"

enum { GRID_SHEETS_MAX = 10, GRID_NEIGHBOURS_MAX = 6 };

typedef struct sphere_grid {
    planet_topology topology;
    int n, sheets, ring; /* ring: the sheets that meet at a pole */
    size_t vertex_count;
    vec3 corners[GRID_SHEETS_MAX][4]; /* at (column, row) = (0, 0), (n, 0), (0, n), (n, n) */
    double *steps;                    /* n + 1 eased positions along an edge */
} sphere_grid;

typedef struct grid_point {
    int sheet, column, row;
} grid_point;

planet_status grid_init(sphere_grid *grid, const planet_grid *spec);
void grid_release(sphere_grid *grid);

/* Column and row may be 0 to n. */
uint32_t grid_vertex(const sphere_grid *grid, grid_point point);
grid_point grid_locate(const sphere_grid *grid, size_t vertex);

/* The directions of up to BATCH vertices from `first` on. */
void grid_directions(const sphere_grid *grid, size_t first, size_t count, direction_batch *out);

/* The vertices round one, counter-clockwise from outside, and how many they are. A cube's
 * diagonals do not count. */
int grid_neighbours(const sphere_grid *grid, size_t vertex, uint32_t out[GRID_NEIGHBOURS_MAX]);

#endif
