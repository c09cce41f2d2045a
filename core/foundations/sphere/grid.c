#include "core/foundations/sphere/grid.h"

#include <stdlib.h>

#include "core/foundations/sphere/cube.h"

static const struct {
    int sheets, ring;
    double edge; /* mean length of a segment, times the resolution, on the unit sphere */
    double ease; /* evens out a triangle's cells: a corner's weight w becomes w - ease x w^3 */
} solids[PLANET_TOPOLOGY_COUNT] = {
    [PLANET_TOPOLOGY_ICOSPHERE] = {10, 5, 1.2, 0.1875},
    [PLANET_TOPOLOGY_CUBE] = {6, 3, PI / 2, 0},
    [PLANET_TOPOLOGY_OCTAHEDRON] = {4, 4, 1.9, 0.375},
};

int planet_grid_sheets(planet_topology topology) {
    return solids[topology].sheets;
}

uint64_t planet_grid_vertices(const planet_grid *grid) {
    uint64_t n = (uint64_t)grid->resolution;
    return (uint64_t)solids[grid->topology].sheets * n * n + 2;
}

double planet_grid_spacing(const planet_grid *grid, double radius) {
    bool stretched =
        grid->topology == PLANET_TOPOLOGY_CUBE && grid->mapping == PLANET_MAPPING_GNOMONIC;
    return (float)((stretched ? 2 : solids[grid->topology].edge) / grid->resolution) * radius;
}

/* Corner k of the upper or lower ring. */
static vec3 ring_corner(planet_topology topology, bool lower, int k) {
    static const vec3 cube[2][3] = {{{1, -1, 1}, {1, 1, -1}, {-1, 1, 1}},
                                    {{1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
    k %= solids[topology].ring;
    if (topology == PLANET_TOPOLOGY_CUBE)
        return cube[lower][k];
    if (topology == PLANET_TOPOLOGY_OCTAHEDRON)
        return planet_direction(0, 90 * k);
    double lat = atan2_degrees(1, 2);
    return lower ? planet_direction(-lat, 72 * k + 36) : planet_direction(lat, 72 * k);
}

static void place_corners(sphere_grid *grid) {
    planet_topology topology = grid->topology;
    vec3 north = topology == PLANET_TOPOLOGY_CUBE ? (vec3){1, 1, 1} : (vec3){0, 1, 0};
    vec3 south = vec_scale(north, -1);
    for (int sheet = 0; sheet < grid->sheets; sheet++) {
        bool lower = sheet >= grid->ring;
        vec3 *corners = grid->corners[sheet];
        corners[0] = ring_corner(topology, lower, sheet);
        corners[1] =
            lower || grid->sheets == grid->ring ? south : ring_corner(topology, true, sheet);
        corners[2] = lower ? ring_corner(topology, false, sheet + 1) : north;
        corners[3] = ring_corner(topology, lower, sheet + 1);
    }
}

planet_status grid_init(sphere_grid *grid, const planet_grid *spec) {
    grid->steps = NULL;
    if (spec->topology >= PLANET_TOPOLOGY_COUNT || spec->resolution < 1 ||
        planet_grid_vertices(spec) > INT32_MAX)
        return PLANET_INVALID;
    int n = spec->resolution;
    *grid = (sphere_grid){.topology = spec->topology,
                          .n = n,
                          .sheets = solids[spec->topology].sheets,
                          .ring = solids[spec->topology].ring,
                          .vertex_count = (size_t)planet_grid_vertices(spec),
                          .steps = malloc(((size_t)n + 1) * sizeof(double))};
    if (!grid->steps)
        return PLANET_NO_MEMORY;
    place_corners(grid);
    for (int i = 0; i <= n; i++) {
        double w = (double)i / n;
        grid->steps[i] = spec->topology == PLANET_TOPOLOGY_CUBE
                             ? cube_offset(spec->mapping, (2.0 * i - n) / n)
                             : w - solids[spec->topology].ease * w * w * w;
    }
    return PLANET_OK;
}

void grid_release(sphere_grid *grid) {
    free(grid->steps);
}

/* The same point in the sheet that lies beyond its far column, or else its far row. */
static grid_point cross_far_edge(const sphere_grid *grid, grid_point p) {
    int n = grid->n, ring = grid->ring, next = (p.sheet + 1) % ring;
    bool lower = p.sheet >= ring;
    if (p.column < n)
        return lower ? (grid_point){next, p.column, 0} : (grid_point){next, 0, n - p.column};
    if (lower || grid->sheets == ring)
        return (grid_point){grid->sheets - ring + next, n - p.row, 0};
    return (grid_point){p.sheet + ring, 0, p.row};
}

uint32_t grid_vertex(const sphere_grid *grid, grid_point p) {
    int n = grid->n;
    while (p.column == n || p.row == n) {
        if (p.column == 0 && p.sheet < grid->ring)
            return (uint32_t)grid->vertex_count - 2;
        if (p.row == 0 && p.sheet >= grid->sheets - grid->ring)
            return (uint32_t)grid->vertex_count - 1;
        p = cross_far_edge(grid, p);
    }
    return (uint32_t)((p.sheet * n + p.row) * n + p.column);
}

grid_point grid_locate(const sphere_grid *grid, size_t vertex) {
    int n = grid->n, index = (int)vertex;
    if (vertex == grid->vertex_count - 2)
        return (grid_point){0, 0, n};
    if (vertex == grid->vertex_count - 1)
        return (grid_point){grid->sheets - 1, n, 0};
    return (grid_point){index / n / n, index % n, index / n % n};
}

static void cube_run(const sphere_grid *grid, grid_point p, int count, direction_batch *out,
                     size_t at) {
    const vec3 *corners = grid->corners[p.sheet];
    vec3 along = vec_scale(vec_sub(corners[1], corners[0]), 0.5);
    vec3 middle = vec_step(vec_scale(vec_add(corners[0], corners[3]), 0.5),
                           vec_sub(corners[2], corners[0]), 0.5 * grid->steps[p.row]);
    for (int i = 0; i < count; i++)
        batch_set(out, at + (size_t)i, vec_step(middle, along, grid->steps[p.column + i]));
}

/* The sheet's two triangles meet where column equals row. */
static void triangle_run(const sphere_grid *grid, grid_point p, int count,
                         direction_batch *restrict out, size_t at) {
    const double *restrict steps = grid->steps;
    const vec3 *corners = grid->corners[p.sheet];
    vec3 start = corners[0], right = corners[1], top = corners[2], end = corners[3];
    int n = grid->n, i = 0;
    vec3 fixed = vec_scale(start, steps[n - p.row]);
    for (int before = min_i(count, p.row - p.column); i < before; i++)
        batch_set(
            out, at + (size_t)i,
            vec_step(vec_step(fixed, end, steps[p.column + i]), top, steps[p.row - p.column - i]));
    fixed = vec_scale(end, steps[p.row]);
    for (; i < count; i++)
        batch_set(out, at + (size_t)i,
                  vec_step(vec_step(fixed, start, steps[n - p.column - i]), right,
                           steps[p.column + i - p.row]));
}

void grid_directions(const sphere_grid *grid, size_t first, size_t count, direction_batch *out) {
    for (size_t done = 0; done < count;) {
        grid_point p = grid_locate(grid, first + done);
        bool pole = first + done >= grid->vertex_count - 2;
        int run = pole ? 1 : min_i(grid->n - p.column, (int)(count - done));
        (grid->topology == PLANET_TOPOLOGY_CUBE ? cube_run : triangle_run)(grid, p, run, out, done);
        done += (size_t)run;
    }
    batch_seal(out, count);
    batch_normalize(out);
}

typedef struct grid_step {
    int column, row;
} grid_step;

static grid_point moved(grid_point p, grid_step step) {
    return (grid_point){p.sheet, p.column + step.column, p.row + step.row};
}

static bool on_sheet(const sphere_grid *grid, grid_point p) {
    return p.column >= 0 && p.row >= 0 && p.column <= grid->n && p.row <= grid->n;
}

/* Every sheet's name for a vertex: several on an edge or a corner. */
static int aliases(const sphere_grid *grid, size_t vertex, grid_point out[GRID_SHEETS_MAX]) {
    grid_point own = grid_locate(grid, vertex);
    int n = grid->n, along = own.column + own.row, count = 0;
    if (own.column > 0 && own.row > 0) {
        out[0] = own;
        return 1;
    }
    const grid_step places[] = {
        {own.column, own.row}, {n, along}, {along, n}, {n, n - along}, {n - along, n}};
    /* An edge has two names, and the other is most often on the sheet before. */
    int most = along % n ? 2 : GRID_SHEETS_MAX;
    for (int back = 0; back < grid->sheets && count < most; back++)
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            grid_point p = {(own.sheet + grid->sheets - back) % grid->sheets, places[i].column,
                            places[i].row};
            if (grid_vertex(grid, p) == vertex) {
                out[count++] = p;
                break;
            }
        }
    return count;
}

int grid_neighbours(const sphere_grid *grid, size_t vertex, uint32_t out[GRID_NEIGHBOURS_MAX]) {
    static const grid_step hexagon[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, 0}};
    static const grid_step square[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    bool cube = grid->topology == PLANET_TOPOLOGY_CUBE;
    const grid_step *steps = cube ? square : hexagon;

    /* Off a sheet's near edges, every neighbour has a name on the same sheet. */
    const grid_point own = grid_locate(grid, vertex);
    if (own.column > 0 && own.row > 0) {
        for (int i = 0; i < (cube ? 4 : 6); i++)
            out[i] = grid_vertex(grid, moved(own, steps[i]));
        return cube ? 4 : 6;
    }

    /* Each wedge round the vertex lies in one sheet. Collect them, then chain them end to end. */
    grid_point names[GRID_SHEETS_MAX];
    uint32_t from[GRID_NEIGHBOURS_MAX] = {0}, to[GRID_NEIGHBOURS_MAX] = {0};
    int wedges = 0;
    for (int name = aliases(grid, vertex, names) - 1; name >= 0; name--)
        for (int i = 0; i < (cube ? 4 : 6); i++) {
            grid_point a = moved(names[name], steps[i]), b = moved(names[name], steps[i + 1]);
            if (on_sheet(grid, a) && on_sheet(grid, b)) {
                from[wedges] = grid_vertex(grid, a);
                to[wedges++] = grid_vertex(grid, b);
            }
        }
    out[0] = from[0];
    for (int i = 1; i < wedges; i++)
        for (int wedge = 0; wedge < wedges; wedge++)
            if (from[wedge] == out[i - 1])
                out[i] = to[wedge];
    return wedges;
}
