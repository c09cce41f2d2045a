/* Samples the field at a grid's vertices. */
#include <string.h>

#include "core/field/field.h"
#include "core/mesh/mesh.h"
#include "core/surface/blend.h"

typedef struct mesh_job {
    const planet_field *field;
    field_query query;
    sphere_grid grid;
    planet_mesh *mesh;
    blend_rule blend;
    uint16_t linear[256];
} mesh_job;

/* Where a stream's values for this vertex go; NULL if the mesh has no such stream. */
static void *stream_at(const planet_mesh *mesh, planet_stream stream, size_t vertex) {
    char *start = mesh->streams[stream];
    return start ? start + vertex * planet_stream_stride(stream) : NULL;
}

static void store_scaled(float *out, const float *values, size_t count, double scale) {
    for (size_t i = 0; out && i < count; i++)
        out[i] = (float)(values[i] * scale);
}

static void store_batch(const mesh_job *job, size_t first, const direction_batch *points,
                        const field_values *values) {
    const planet_mesh *mesh = job->mesh;
    size_t count = points->count;
    float *positions = stream_at(mesh, PLANET_STREAM_POSITION, first);
    for (size_t i = 0; positions && i < count; i++)
        vec_store(&positions[3 * i],
                  field_position(job->field, batch_get(points, i), values->elevation[i]));
    for (size_t i = 0; mesh->streams[PLANET_STREAM_COLOR] && i < count; i++)
        mesh_set_color(job->mesh, first + i, job->linear, values->color[i], UINT16_MAX);
    float *biomes = stream_at(mesh, PLANET_STREAM_BIOME, first);
    for (size_t i = 0; biomes && i < count; i++)
        biomes[i] = values->biome[i];
    if (mesh->streams[PLANET_STREAM_SRGB])
        memcpy(stream_at(mesh, PLANET_STREAM_SRGB, first), values->color, 4 * count);
    /* The blend waits for the normals; until then its four bytes hold the height. */
    store_scaled(stream_at(mesh, PLANET_STREAM_BLEND, first), values->ground.height, count, 1);
    store_scaled(stream_at(mesh, PLANET_STREAM_HEIGHT, first), values->ground.height, count,
                 job->field->relief);
    store_scaled(stream_at(mesh, PLANET_STREAM_ELEVATION, first), values->elevation, count,
                 job->field->relief);
    store_scaled(stream_at(mesh, PLANET_STREAM_GLOW, first), values->glow, count, 1);
    store_scaled(stream_at(mesh, PLANET_STREAM_TEMPERATURE, first), values->air.temperature, count,
                 1);
    store_scaled(stream_at(mesh, PLANET_STREAM_MOISTURE, first), values->air.moisture, count, 1);
}

static planet_status sample_task(void *data, size_t index) {
    const mesh_job *job = data;
    size_t end = min_size((index + 1) * MESH_TASK, job->grid.vertex_count);
    for (size_t first = index * MESH_TASK; first < end; first += BATCH) {
        direction_batch points;
        field_values values;
        grid_directions(&job->grid, first, min_size(BATCH, end - first), &points);
        field_evaluate(job->field, &job->query, &points, &values);
        store_batch(job, first, &points, &values);
    }
    return PLANET_OK;
}

static planet_status blend_task(void *data, size_t index) {
    const mesh_job *job = data;
    size_t end = min_size((index + 1) * MESH_TASK, job->grid.vertex_count);
    for (size_t vertex = index * MESH_TASK; vertex < end; vertex++) {
        uint8_t *slot = stream_at(job->mesh, PLANET_STREAM_BLEND, vertex);
        float height;
        memcpy(&height, slot, sizeof height);
        vec3 up = vec_unit(mesh_position(job->mesh, vertex));
        blend_weights(&job->blend, height,
                      (float)vec_dot(up, vec_load(mesh_normal(job->mesh, vertex))), slot);
    }
    return PLANET_OK;
}

static bool streams_are_possible(unsigned streams) {
    return !(streams &
             (PLANET_STREAM_BIT(UV) | PLANET_STREAM_BIT(TANGENT) | PLANET_STREAM_BIT(CELL))) &&
           (!(streams & PLANET_STREAM_BIT(NORMAL)) || streams & PLANET_STREAM_BIT(POSITION)) &&
           (!(streams & PLANET_STREAM_BIT(BLEND)) || streams & PLANET_STREAM_BIT(NORMAL));
}

planet_status planet_mesh_create(const planet_field *field, const planet_mesh_spec *spec,
                                 const planet_runner *runner, planet_mesh *out) {
    *out = (planet_mesh){0};
    if (!streams_are_possible(spec->streams))
        return PLANET_INVALID;
    const unsigned shape_only = PLANET_STREAM_BIT(POSITION) | PLANET_STREAM_BIT(NORMAL);
    mesh_job job = {.field = field,
                    .query = {field_spacing(field, spec->spacing), spec->water,
                              spec->streams & ~shape_only ? FIELD_COLOR : FIELD_SHAPE},
                    .mesh = out,
                    .blend = blend_rule_for(field, &spec->blend)};
    planet_linear_table(job.linear);
    planet_status status = grid_init(&job.grid, &spec->grid);
    out->vertex_count = job.grid.vertex_count;
    size_t tasks = divide_up(out->vertex_count, MESH_TASK);
    if (status == PLANET_OK)
        status = mesh_add_streams(out, spec->streams);
    if (status == PLANET_OK)
        status = planet_run(runner, tasks, sample_task, &job);
    if (status == PLANET_OK && out->streams[PLANET_STREAM_NORMAL])
        status = mesh_smooth_normals(out, &job.grid, field->radius, runner);
    if (status == PLANET_OK && out->streams[PLANET_STREAM_BLEND])
        status = planet_run(runner, tasks, blend_task, &job);
    if (status == PLANET_OK && spec->indexed)
        status = mesh_triangulate(out, &job.grid, runner);
    grid_release(&job.grid);
    return status;
}

planet_status planet_mesh_create_ball(const planet_grid *spec, double radius,
                                      const planet_runner *runner, planet_mesh *out) {
    sphere_grid grid = {0};
    planet_status status = grid_init(&grid, spec);
    *out = (planet_mesh){.vertex_count = grid.vertex_count};
    if (status == PLANET_OK)
        status = mesh_add_streams(out, PLANET_STREAM_BIT(POSITION) | PLANET_STREAM_BIT(NORMAL));
    for (size_t first = 0; status == PLANET_OK && first < grid.vertex_count; first += BATCH) {
        direction_batch points;
        grid_directions(&grid, first, min_size(BATCH, grid.vertex_count - first), &points);
        for (size_t i = 0; i < points.count; i++)
            mesh_set_vertex(out, first + i, vec_scale(batch_get(&points, i), radius),
                            batch_get(&points, i));
    }
    if (status == PLANET_OK)
        status = mesh_triangulate(out, &grid, runner);
    grid_release(&grid);
    return status;
}
