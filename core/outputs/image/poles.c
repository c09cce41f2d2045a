/* A GPU interpolates u and v linearly across a triangle, but longitude is far from linear near a
 * pole. So each texel there is given the value of the point that will actually show it. */
#include <stdlib.h>
#include <string.h>

#include "core/foundations/base/run.h"
#include "core/outputs/mesh/mesh.h"

typedef struct texture {
    planet_map_layer layer;
    int width, height, channels;
    const uint8_t *original;
    uint8_t *pixels;
} texture;

static size_t texel_offset(const texture *map, int column, int row) {
    int wrapped = (column % map->width + map->width) % map->width;
    return ((size_t)clamp_i(row, 0, map->height - 1) * (size_t)map->width + (size_t)wrapped) *
           (size_t)map->channels;
}

static void look_up(const texture *map, vec3 direction, float *value) {
    double lat, lon;
    planet_lat_lon(direction, &lat, &lon);
    double x = (lon / 360 + 0.5) * map->width - 0.5, y = (0.5 - lat / 180) * map->height - 0.5;
    int column = (int)floor(x), row = (int)floor(y);
    for (int channel = 0; channel < map->channels; channel++) {
        const uint8_t *from = map->original + channel;
        float rows[2];
        for (int i = 0; i < 2; i++)
            rows[i] = mix(from[texel_offset(map, column, row + i)],
                          from[texel_offset(map, column + 1, row + i)], (float)(x - column));
        value[channel] = mix(rows[0], rows[1], (float)(y - row));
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

static void redraw(const texture *map, const triangle *t) {
    int left = (int)floor(min_d(t->x[0], min_d(t->x[1], t->x[2])) + 0.5);
    int right = (int)floor(max_d(t->x[0], max_d(t->x[1], t->x[2])) + 0.5);
    int top = (int)min_d(t->y[0], min_d(t->y[1], t->y[2]));
    int bottom = min_i((int)max_d(t->y[0], max_d(t->y[1], t->y[2])), map->height - 1);
    for (int row = top; row <= bottom && !run_is_cancelled(); row++)
        for (int column = left; column < right; column++) {
            double weights[3];
            if (!weigh(t, column + 0.5, row + 0.5, weights))
                continue;
            vec3 point = {0}, tangent = {0};
            for (int i = 0; i < 3; i++) {
                point = vec_step(point, t->corners[i], weights[i]);
                tangent = vec_step(tangent, t->tangents[i], weights[i]);
            }
            float value[4] = {0};
            look_up(map, point, value);
            if (map->layer == PLANET_MAP_NORMAL)
                turn_normal(vec_unit(point), tangent, value);
            uint8_t *texel = &map->pixels[texel_offset(map, column, row)];
            for (int channel = 0; channel < map->channels; channel++)
                texel[channel] = (uint8_t)(clamp_f(value[channel], 0, 255) + 0.5F);
        }
}

planet_status planet_map_fit_poles(const planet_mesh *mesh, planet_map_layer layer, int width,
                                   uint8_t *pixels) {
    texture map = {layer, width, width / 2, (int)planet_map_pixel_bytes(layer), NULL, pixels};
    size_t bytes = (size_t)width * (size_t)map.height * (size_t)map.channels;
    uint8_t *original = planet_alloc(bytes);
    if (!original)
        return PLANET_NO_MEMORY;
    map.original = memcpy(original, pixels, bytes);
    /* An edge e long and r from the pole strays e^2 / 8r from its true course: redraw where that
     * is over a third of a texel, and always the ring round the pole. */
    double edge_squared = 29.0 / (double)mesh->triangle_count;
    double reach =
        clamp_d(edge_squared * 3 * width / (16 * PI), 0.5 * sqrt(edge_squared), PI / 4) / PI;
    for (size_t first = 0; first < 3 * mesh->triangle_count && !run_is_cancelled_at(first);
         first += 3) {
        const uint32_t *vertices = &mesh->indices[first];
        bool polar = false;
        for (int i = 0; i < 3; i++)
            polar |= fabs(mesh_uv(mesh, vertices[i])[1] - 0.5) > 0.5 - reach;
        if (!polar)
            continue;
        triangle t = {.pole = -1};
        for (int i = 0; i < 3; i++) {
            const float *uv = mesh_uv(mesh, vertices[i]);
            t.x[i] = (double)uv[0] * width;
            t.y[i] = (double)uv[1] * map.height;
            t.corners[i] = mesh_position(mesh, vertices[i]);
            t.tangents[i] = planet_direction(0, 360.0 * uv[0] - 90);
            t.pole = uv[1] == 0 || uv[1] == 1 ? i : t.pole;
        }
        redraw(&map, &t);
    }
    free(original);
    return run_status();
}
