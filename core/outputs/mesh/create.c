/* Samples the field at a grid's vertices. */

#include "core/outputs/mesh/mesh.h"
#include "core/outputs/mesh/store.h"

typedef struct mesh_job {
    const planet_field *field;
    field_query query;
    sphere_grid grid;
    planet_mesh *mesh;
    mesh_store store;
} mesh_job;

static planet_status sample_task(void *data, size_t index) {
    const mesh_job *job = data;
    size_t end = min_size((index + 1) * MESH_TASK, job->grid.vertex_count);
    for (size_t first = index * MESH_TASK; first < end; first += BATCH) {
        direction_batch points;
        field_values values;
        grid_directions(&job->grid, first, min_size(BATCH, end - first), &points);
        field_evaluate(job->field, &job->query, &points, &values);
        float *positions = job->mesh->streams[PLANET_STREAM_POSITION];
        for (size_t i = 0; positions && i < points.count; i++)
            vec_store(&positions[3 * (first + i)],
                      field_position(job->field, batch_get(&points, i), values.elevation[i]));
        mesh_store_values(&job->store, first, points.count, &values);
    }
    return PLANET_OK;
}

static planet_status blend_task(void *data, size_t index) {
    const mesh_job *job = data;
    size_t end = min_size((index + 1) * MESH_TASK, job->grid.vertex_count);
    for (size_t vertex = index * MESH_TASK; vertex < end; vertex++)
        mesh_store_blend(&job->store, vertex,
                         vec_dot(vec_unit(mesh_position(job->mesh, vertex)),
                                 vec_load(mesh_normal(job->mesh, vertex))));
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
    if (!streams_are_possible(spec->streams) || isnan(spec->spacing))
        return PLANET_INVALID;
    const unsigned shape_only = PLANET_STREAM_BIT(POSITION) | PLANET_STREAM_BIT(NORMAL);
    mesh_job job = {.field = field,
                    .query = {field_spacing(field, spec->spacing), spec->water,
                              spec->streams & ~shape_only ? FIELD_COLOR : FIELD_SHAPE},
                    .mesh = out};
    mesh_store_init(&job.store, field, &spec->blend, out);
    planet_status status = grid_init(&job.grid, &spec->grid);
    out->vertex_count = job.grid.vertex_count;
    size_t tasks = divide_up(out->vertex_count, MESH_TASK);
    if (status == PLANET_OK)
        status = mesh_add_streams(out, spec->streams);
    if (status == PLANET_OK)
        status = planet_run(runner, tasks, sample_task, &job);
    if (status == PLANET_OK && out->streams[PLANET_STREAM_NORMAL])
        status = mesh_smooth_normals(out, &job.grid, field, runner);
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
