/* A vertex's normal is that of the polygon of its neighbours, so each is gathered on its own. */
#include "core/field/field.h"
#include "core/outputs/mesh/mesh.h"

typedef struct normal_job {
    planet_mesh *mesh;
    const sphere_grid *grid;
    const noise_kernel *kernel;
    float per_radius; /* keeps products of huge or tiny lengths within a float's range */
} normal_job;

static void border_normal(const normal_job *job, size_t vertex) {
    uint32_t ring[GRID_NEIGHBOURS_MAX];
    int count = grid_neighbours(job->grid, vertex, ring);
    vec3 centre = mesh_position(job->mesh, vertex), sum = {0};
    for (int i = 0; i < count; i++)
        sum = vec_add(sum,
                      vec_cross(vec_sub(mesh_position(job->mesh, ring[i]), centre),
                                vec_sub(mesh_position(job->mesh, ring[(i + 1) % count]), centre)));
    vec_store(mesh_normal(job->mesh, vertex), vec_unit(sum));
}

static planet_status normal_task(void *data, size_t index) {
    const normal_job *job = data;
    int last = job->grid->n - 1;
    size_t end = min_size((index + 1) * MESH_TASK, job->mesh->vertex_count);
    for (size_t vertex = index * MESH_TASK; vertex < end;) {
        grid_point p = grid_locate(job->grid, vertex);
        if (p.row > 0 && p.row < last && p.column > 0 && p.column < last) {
            size_t run = min_size((size_t)min_i(last - p.column, BATCH), end - vertex);
            job->kernel->inner_normals(
                (const float *)job->mesh->streams[PLANET_STREAM_POSITION] + 3 * vertex,
                (size_t)job->grid->n, run, job->grid->topology != PLANET_TOPOLOGY_CUBE,
                job->per_radius, mesh_normal(job->mesh, vertex));
            vertex += run;
        } else {
            border_normal(job, vertex++);
        }
    }
    return PLANET_OK;
}

planet_status mesh_smooth_normals(planet_mesh *mesh, const sphere_grid *grid,
                                  const planet_field *field, const planet_runner *runner) {
    normal_job job = {mesh, grid, field->kernel, (float)(1 / field->radius)};
    return planet_run(runner, divide_up(mesh->vertex_count, MESH_TASK), normal_task, &job);
}

void planet_mesh_round_normals(planet_mesh *mesh) {
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        vec_store(mesh_normal(mesh, vertex), vec_unit(mesh_position(mesh, vertex)));
}
