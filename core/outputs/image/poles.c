/* A GPU interpolates u and v linearly across a triangle, but longitude is far from linear near a
 * pole. So each texel there is given the value of the point that will actually show it. */
#include <stdlib.h>
#include <string.h>

#include "core/foundations/base/run.h"
#include "core/outputs/mesh/mesh.h"

typedef struct texture {
    planet_map_layer layer;
    size_t channels;
    uint8_t *pixels;
    uint8_t *original; /* the rows that may be redrawn, as they were: north, then south */
} texture;

typedef struct fit_job {
    const planet_mesh *mesh;
    int width, height;
    double reach;               /* in v: triangles with a corner this near a pole are redrawn */
    int north_end, south_start; /* the rows between are left alone */
    texture maps[PLANET_MAP_COUNT];
    size_t count;
} fit_job;

static size_t wrapped(const fit_job *job, int column) {
    return (size_t)((column % job->width + job->width) % job->width);
}

static size_t rows_bytes(const fit_job *job, const texture *map, int rows) {
    return (size_t)rows * (size_t)job->width * map->channels;
}

static const uint8_t *original_row(const fit_job *job, const texture *map, int row) {
    row = clamp_i(row, 0, job->height - 1);
    if (row >= job->south_start)
        return map->original + rows_bytes(job, map, row - job->south_start + job->north_end);
    return (row < job->north_end ? map->original : map->pixels) + rows_bytes(job, map, row);
}

/* A place between four texels. */
typedef struct between {
    size_t left, right;
    int row;
    float across, down;
} between;

static between locate(const fit_job *job, vec3 direction) {
    double lat, lon;
    planet_lat_lon(direction, &lat, &lon);
    double x = (lon / 360 + 0.5) * job->width - 0.5, y = (0.5 - lat / 180) * job->height - 0.5;
    int column = (int)floor(x), row = (int)floor(y);
    return (between){wrapped(job, column), wrapped(job, column + 1), row, (float)(x - column),
                     (float)(y - row)};
}

static void look_up(const fit_job *job, const texture *map, between at, float *value) {
    const uint8_t *upper = original_row(job, map, at.row),
                  *lower = original_row(job, map, at.row + 1);
    for (size_t channel = 0; channel < map->channels; channel++) {
        size_t left = at.left * map->channels + channel, right = at.right * map->channels + channel;
        value[channel] = mix(mix(upper[left], upper[right], at.across),
                             mix(lower[left], lower[right], at.across), at.down);
    }
}

/* Re-expresses a normal against the tangent that the GPU will have interpolated. */
static void turn_normal(vec3 up, vec3 tangent, float *value) {
    vec3 east = vec_east(up), north = vec_cross(up, east);
    vec3 lean = vec_step(vec_scale(east, value[0] - 128), north, value[1] - 128);
    tangent = vec_unit(vec_step(tangent, up, -vec_dot(tangent, up)));
    value[0] = 128 + (float)vec_dot(lean, tangent);
    value[1] = 128 + (float)vec_dot(lean, vec_cross(up, tangent));
}

typedef struct triangle {
    double x[3], y[3]; /* in texels */
    vec3 corners[3], tangents[3];
    int pole; /* which corner, or -1 */
} triangle;

/* False outside the triangle. A pole's triangle also claims the unused texels beside it, as the
 * nearest point on its edge, because filtering reads them. */
static bool weigh(const triangle *t, double x, double y, double weights[3]) {
    double area = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        area += weights[i] = (t->x[j] - x) * (t->y[k] - y) - (t->x[k] - x) * (t->y[j] - y);
    }
    if (area == 0)
        return false;
    for (int i = 0; i < 3; i++) {
        weights[i] /= area;
        if (weights[i] < -1e-9 && (t->pole < 0 || i == t->pole))
            return false;
    }
    if (t->pole >= 0) {
        int j = (t->pole + 1) % 3, k = (t->pole + 2) % 3;
        double rest = max_d(1 - weights[t->pole], 0);
        weights[j] = clamp_d(weights[j], 0, rest);
        weights[k] = rest - weights[j];
    }
    return true;
}

static void redraw_texel(const fit_job *job, const triangle *t, int column, int row) {
    double weights[3];
    if (!weigh(t, column + 0.5, row + 0.5, weights))
        return;
    vec3 point = {0}, tangent = {0};
    for (int i = 0; i < 3; i++) {
        point = vec_step(point, t->corners[i], weights[i]);
        tangent = vec_step(tangent, t->tangents[i], weights[i]);
    }
    const between source = locate(job, point);
    size_t texel = (size_t)row * (size_t)job->width + wrapped(job, column);
    for (const texture *map = job->maps; map < job->maps + job->count; map++) {
        float value[4] = {0};
        look_up(job, map, source, value);
        if (map->layer == PLANET_MAP_NORMAL)
            turn_normal(vec_unit(point), tangent, value);
        for (size_t channel = 0; channel < map->channels; channel++)
            map->pixels[texel * map->channels + channel] =
                (uint8_t)(clamp_f(value[channel], 0, 255) + 0.5F);
    }
}

static void redraw(const fit_job *job, const uint32_t *vertices, int top, int end) {
    triangle t = {.pole = -1};
    for (int i = 0; i < 3; i++) {
        const float *uv = mesh_uv(job->mesh, vertices[i]);
        t.x[i] = (double)uv[0] * job->width;
        t.y[i] = (double)uv[1] * job->height;
        t.corners[i] = mesh_position(job->mesh, vertices[i]);
        t.tangents[i] = planet_direction(0, 360.0 * uv[0] - 90);
        t.pole = uv[1] == 0 || uv[1] == 1 ? i : t.pole;
    }
    int left = (int)floor(min_d(t.x[0], min_d(t.x[1], t.x[2])) + 0.5);
    int right = (int)floor(max_d(t.x[0], max_d(t.x[1], t.x[2])) + 0.5);
    for (int row = top; row < end && !run_is_cancelled(); row++)
        for (int column = left; column < right; column++)
            redraw_texel(job, &t, column, row);
}

/* Whether a triangle is to be redrawn, and then its rows. */
static bool is_polar(const fit_job *job, const uint32_t *vertices, int *top, int *end) {
    double least = INFINITY, most = -INFINITY;
    for (int i = 0; i < 3; i++) {
        least = min_d(least, mesh_uv(job->mesh, vertices[i])[1]);
        most = max_d(most, mesh_uv(job->mesh, vertices[i])[1]);
    }
    *top = (int)(least * job->height);
    *end = min_i((int)(most * job->height) + 1, job->height);
    return max_d(0.5 - least, most - 0.5) > 0.5 - job->reach;
}

/* Triangles share the texels on their edges, so each row takes them in order on one thread. */
static planet_status fit_half(void *data, size_t south) {
    const fit_job *job = data;
    for (size_t i = 0; i < job->mesh->triangle_count && !run_is_cancelled_at(i); i++) {
        int top, end;
        if (!is_polar(job, &job->mesh->indices[3 * i], &top, &end))
            continue;
        top = south ? max_i(top, job->height / 2) : top;
        end = south ? end : min_i(end, job->height / 2);
        if (top < end)
            redraw(job, &job->mesh->indices[3 * i], top, end);
    }
    return run_status();
}

static void find_polar_rows(fit_job *job) {
    int middle = job->height / 2, top, end;
    job->north_end = 0;
    job->south_start = job->height;
    for (size_t i = 0; i < job->mesh->triangle_count && !run_is_cancelled_at(i); i++) {
        if (!is_polar(job, &job->mesh->indices[3 * i], &top, &end))
            continue;
        if (top < middle)
            job->north_end = max_i(job->north_end, min_i(end, middle));
        if (end > middle)
            job->south_start = min_i(job->south_start, max_i(top, middle));
    }
}

static planet_status keep_polar_rows(const fit_job *job, texture *map) {
    size_t north = rows_bytes(job, map, job->north_end),
           south = rows_bytes(job, map, job->height - job->south_start);
    if (!(map->original = planet_alloc(north + south)))
        return PLANET_NO_MEMORY;
    memcpy(map->original, map->pixels, north);
    memcpy(map->original + north, map->pixels + rows_bytes(job, map, job->south_start), south);
    return run_status();
}

planet_status planet_maps_fit_poles(const planet_mesh *mesh, int width, const planet_runner *runner,
                                    uint8_t *const pixels[PLANET_MAP_COUNT]) {
    fit_job job = {.mesh = mesh, .width = width, .height = width / 2};
    /* An edge e long and r from the pole strays e^2 / 8r from its true course: redraw where that
     * is over a third of a texel, and always the ring round the pole. */
    double edge_squared = 29.0 / (double)mesh->triangle_count;
    job.reach =
        clamp_d(edge_squared * 3 * width / (16 * PI), 0.5 * sqrt(edge_squared), PI / 4) / PI;
    find_polar_rows(&job);
    planet_status status = run_status();
    for (planet_map_layer layer = 0; layer < PLANET_MAP_COUNT && status == PLANET_OK; layer++)
        if (pixels[layer]) {
            job.maps[job.count] =
                (texture){layer, planet_map_pixel_bytes(layer), pixels[layer], NULL};
            status = keep_polar_rows(&job, &job.maps[job.count++]);
        }
    if (status == PLANET_OK)
        status = planet_run(runner, 2, fit_half, &job);
    for (size_t i = 0; i < job.count; i++)
        free(job.maps[i].original);
    return status;
}

planet_status planet_map_fit_poles(const planet_mesh *mesh, planet_map_layer layer, int width,
                                   uint8_t *pixels) {
    uint8_t *layers[PLANET_MAP_COUNT] = {0};
    if ((unsigned)layer >= PLANET_MAP_COUNT)
        return PLANET_INVALID;
    layers[layer] = pixels;
    return planet_maps_fit_poles(mesh, width, NULL, layers);
}
