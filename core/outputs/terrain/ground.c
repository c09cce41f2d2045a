/* A window's ground as a mesh, and as a solid. */
#include <stdlib.h>

#include "core/foundations/base/run.h"
#include "core/outputs/mesh/mesh.h"
#include "core/outputs/terrain/water.h"

typedef struct ground_job {
    terrain_grid grid;
    bool lifted; /* to the water's surface */
    uint16_t linear[256];
    planet_mesh *mesh;
} ground_job;

static float height_at(const ground_job *job, int row, int column) {
    const grid_sample *sample = terrain_grid_at(&job->grid, row, column);
    return job->lifted ? sample->top : sample->ground;
}

/* Towards the east, along the ground. */
static vec3 tangent_of(vec3 normal) {
    return vec_unit((vec3){normal.y, -normal.x, 0});
}

static planet_status write_row(void *data, size_t index) {
    const ground_job *job = data;
    planet_mesh *mesh = job->mesh;
    int row = (int)index, width = job->grid.width;
    double run = 2 * job->grid.size / (width - 1);
    for (int column = 0; column < width; column++) {
        uint32_t vertex = (uint32_t)(row * width + column), below = vertex + (uint32_t)width;
        vec3 normal = vec_unit(
            (vec3){(double)height_at(job, row, column - 1) - height_at(job, row, column + 1), run,
                   (double)height_at(job, row - 1, column) - height_at(job, row + 1, column)});
        mesh_set_vertex(mesh, vertex,
                        terrain_grid_position(&job->grid, row, column, height_at(job, row, column)),
                        normal);
        if (mesh->streams[PLANET_STREAM_COLOR])
            mesh_set_color(mesh, vertex, job->linear,
                           terrain_grid_at(&job->grid, row, column)->color, UINT16_MAX);
        if (mesh->streams[PLANET_STREAM_UV])
            terrain_grid_uv(&job->grid, row, column, mesh_uv(mesh, vertex));
        if (mesh->streams[PLANET_STREAM_TANGENT]) {
            float *tangent = (float *)mesh->streams[PLANET_STREAM_TANGENT] + 4 * (size_t)vertex;
            vec_store(tangent, tangent_of(normal));
            tangent[3] = 1;
        }
        if (row + 1 < width && column + 1 < width)
            terrain_cell_indices((uint32_t[]){vertex, vertex + 1, below, below + 1},
                                 mesh->indices + 6 * (vertex - index));
    }
    return PLANET_OK;
}

planet_status planet_terrain_mesh(const planet_field *field, const planet_map_spec *spec,
                                  unsigned streams, const planet_runner *runner,
                                  planet_mesh *ground, planet_mesh *water) {
    *ground = *water = (planet_mesh){0};
    if (streams & ~(MESH_PLAIN_STREAMS | PLANET_STREAM_BIT(UV) | PLANET_STREAM_BIT(TANGENT)))
        return PLANET_INVALID;
    bool apart = spec->water == PLANET_WATER_SHELL;
    size_t width = (size_t)spec->width;
    ground_job job = {.lifted = spec->water == PLANET_WATER_FLAT, .mesh = ground};
    planet_linear_table(job.linear);
    planet_status status = terrain_grid_sample(&job.grid, field, spec,
                                               apart || streams & PLANET_STREAM_BIT(COLOR), runner);
    if (status == PLANET_OK)
        status = mesh_allocate(ground, width * width, 2 * (width - 1) * (width - 1),
                               streams | PLANET_STREAM_BIT(POSITION) | PLANET_STREAM_BIT(NORMAL));
    if (status == PLANET_OK)
        status = planet_run(runner, width, write_row, &job);
    if (status == PLANET_OK && apart)
        status = terrain_water_mesh(&job.grid, streams & PLANET_STREAM_BIT(UV), water);
    free(job.grid.samples);
    return status;
}

/* Counter-clockwise from above, starting at the north-west corner. */
static uint32_t border_vertex(uint32_t width, uint32_t number) {
    uint32_t last = width - 1, along = number % last;
    const uint32_t sides[] = {along * width, last * width + along, (last - along) * width + last,
                              last - along};
    return sides[number / last % 4];
}

planet_status planet_terrain_solid(const planet_mesh *ground, int width, double depth,
                                   planet_mesh *out) {
    *out = (planet_mesh){0};
    if (width < 2 || ground->vertex_count != (size_t)width * (size_t)width || !(depth > 0))
        return PLANET_INVALID;
    uint32_t border = 4 * (uint32_t)(width - 1), feet = (uint32_t)ground->vertex_count,
             middle = feet + border;
    planet_status status = mesh_allocate(
        out, middle + 1, ground->triangle_count + 3 * (size_t)border, PLANET_STREAM_BIT(POSITION));
    if (status != PLANET_OK)
        return status;
    float(*positions)[3] = out->streams[PLANET_STREAM_POSITION];
    memcpy(positions, ground->streams[PLANET_STREAM_POSITION], feet * sizeof *positions);
    size_t row = 6 * (size_t)(width - 1);
    for (size_t first = 0; first < 3 * ground->triangle_count; first += row) {
        if (run_is_cancelled())
            return PLANET_CANCELLED;
        memcpy(out->indices + first, ground->indices + first,
               min_size(row, 3 * ground->triangle_count - first) * sizeof *out->indices);
    }
    float lowest = INFINITY;
    for (uint32_t i = 0; i < feet; i++)
        lowest = min_f(lowest, positions[i][1]);
    /* Rounding must not close the gap. */
    double floor = lowest - max_d(depth, 0x1p-20 * fabsf(lowest));
    vec_store(positions[middle], (vec3){0, floor, 0});
    for (uint32_t i = 0; i < border; i++) {
        uint32_t top = border_vertex((uint32_t)width, i),
                 next = border_vertex((uint32_t)width, i + 1), foot = feet + i,
                 next_foot = feet + (i + 1) % border;
        vec_store(positions[foot], (vec3){positions[top][0], floor, positions[top][2]});
        memcpy(out->indices + 3 * (ground->triangle_count + 3 * (size_t)i),
               (uint32_t[]){top, foot, next_foot, top, next_foot, next, foot, middle, next_foot},
               9 * sizeof *out->indices);
    }
    return PLANET_OK;
}

/* As a renderer interpolates it. `x` and `y` are in cells. */
static vec3 normal_between(const planet_mesh *ground, int width, double x, double y) {
    int column = min_i((int)x, width - 2), row = min_i((int)y, width - 2);
    size_t first = (size_t)row * (size_t)width + (size_t)column, below = first + (size_t)width;
    x -= column;
    y -= row;
    vec3 sum = vec_scale(vec_load(mesh_normal(ground, first)), 1 - max_d(x, y));
    sum = vec_step(sum, vec_load(mesh_normal(ground, x > y ? first + 1 : below)), fabs(x - y));
    return vec_unit(vec_step(sum, vec_load(mesh_normal(ground, below + 1)), min_d(x, y)));
}

void planet_terrain_fit_normals(const planet_mesh *ground, int width, int texture,
                                uint8_t *pixels) {
    double cells = (double)(width - 1) / (texture - 1);
    for (int row = 0; row < texture && !run_is_cancelled(); row++)
        for (int column = 0; column < texture; column++, pixels += 3) {
            vec3 up = normal_between(ground, width, column * cells, row * cells),
                 east = tangent_of(up),
                 fine = vec_unit((vec3){pixels[0] - 128.0, pixels[2] - 127.5, 128.0 - pixels[1]});
            const vec3 axes[3] = {east, vec_cross(up, east), up};
            for (int axis = 0; axis < 3; axis++)
                pixels[axis] = unit_to_byte(0.501F + 0.5F * (float)vec_dot(fine, axes[axis]));
        }
}
