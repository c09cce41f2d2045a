/* A vertex's normal is that of the polygon of its neighbours, so each is gathered on its own. */
#include "core/mesh/mesh.h"

typedef struct normal_job {
    planet_mesh *mesh;
    const sphere_grid *grid;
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

/* The same sums for a run of vertices whose neighbours are all in their own sheet. */
static void inner_normals(const normal_job *job, size_t first, size_t count) {
    enum { SPAN = 3 * BATCH };
    const float *here = (const float *)job->mesh->streams[PLANET_STREAM_POSITION] + 3 * first;
    const float *above = here + 3 * (size_t)job->grid->n, *below = here - 3 * (size_t)job->grid->n;
    const float *left = here - 3, *below_left = below - 3;
    float scale = job->per_radius, a[SPAN], b[SPAN], c[SPAN], d[SPAN];
    bool hexagon = job->grid->topology != PLANET_TOPOLOGY_CUBE;
    /* A quadrilateral's area is the cross product of its diagonals; a hexagon is two of them. */
    for (size_t i = 0; i < 3 * count; i++) {
        a[i] = (here[i + 3] - (hexagon ? above[i] : left[i])) * scale;
        b[i] = (hexagon ? above[i + 3] - left[i] : above[i] - below[i]) * scale;
        c[i] = hexagon ? (left[i] - below[i]) * scale : 0;
        d[i] = hexagon ? (below_left[i] - here[i + 3]) * scale : 0;
    }
    float *out = mesh_normal(job->mesh, first);
    /* NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): it misses that 3 divides the
     * count */
    for (size_t i = 0; i < 3 * count; i += 3) {
        float x = (a[i + 1] * b[i + 2] - a[i + 2] * b[i + 1]) +
                  (c[i + 1] * d[i + 2] - c[i + 2] * d[i + 1]);
        float y = (a[i + 2] * b[i] - a[i] * b[i + 2]) + (c[i + 2] * d[i] - c[i] * d[i + 2]);
        float z = (a[i] * b[i + 1] - a[i + 1] * b[i]) + (c[i] * d[i + 1] - c[i + 1] * d[i]);
        /* NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult) */
        float per_length = 1 / sqrtf(x * x + y * y + z * z);
        out[i] = x * per_length;
        out[i + 1] = y * per_length;
        out[i + 2] = z * per_length;
    }
}

static planet_status normal_task(void *data, size_t index) {
    const normal_job *job = data;
    int last = job->grid->n - 1;
    size_t end = min_size((index + 1) * MESH_TASK, job->mesh->vertex_count);
    for (size_t vertex = index * MESH_TASK; vertex < end;) {
        grid_point p = grid_locate(job->grid, vertex);
        if (p.row > 0 && p.row < last && p.column > 0 && p.column < last) {
            size_t run = min_size((size_t)min_i(last - p.column, BATCH), end - vertex);
            inner_normals(job, vertex, run);
            vertex += run;
        } else {
            border_normal(job, vertex++);
        }
    }
    return PLANET_OK;
}

planet_status mesh_smooth_normals(planet_mesh *mesh, const sphere_grid *grid, double radius,
                                  const planet_runner *runner) {
    normal_job job = {mesh, grid, (float)(1 / radius)};
    return planet_run(runner, divide_up(mesh->vertex_count, MESH_TASK), normal_task, &job);
}

void planet_mesh_round_normals(planet_mesh *mesh) {
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        vec_store(mesh_normal(mesh, vertex), vec_unit(mesh_position(mesh, vertex)));
}
