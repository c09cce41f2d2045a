/* Meshes that go with the terrain: its rings, its sea, and the light that its lava gives off. */
#include <stdlib.h>

#include "core/field/field.h"
#include "core/outputs/mesh/mesh.h"

planet_status planet_mesh_create_rings(const planet_field *field, planet_mesh *out) {
    enum { SPOKES = 96, CIRCLES = RING_STEPS / 3 + 1 };
    if (mesh_allocate(out, (size_t)SPOKES * CIRCLES, (size_t)2 * SPOKES * (CIRCLES - 1),
                      MESH_PLAIN_STREAMS) != PLANET_OK)
        return PLANET_NO_MEMORY;
    uint8_t colors[RING_STEPS][4];
    uint16_t linear[256];
    field_paint_rings(field, colors);
    planet_linear_table(linear);
    uint32_t *indices = out->indices;
    for (uint32_t vertex = 0; vertex < out->vertex_count; vertex++) {
        uint32_t circle = vertex / SPOKES, next = circle * SPOKES + (vertex + 1) % SPOKES;
        double radius =
            field->radius * mix(RINGS_INNER, RINGS_OUTER, (float)circle / (CIRCLES - 1));
        mesh_set_vertex(out, vertex,
                        vec_scale(planet_direction(0, 360.0 * (vertex % SPOKES) / SPOKES), radius),
                        (vec3){0, 1, 0});
        mesh_set_color(out, vertex, linear, colors[3 * circle],
                       (uint16_t)(257 * colors[3 * circle][3]));
        if (circle + 1 == CIRCLES)
            continue;
        memcpy(indices,
               (uint32_t[]){vertex, vertex + SPOKES, next + SPOKES, vertex, next + SPOKES, next},
               6 * sizeof *indices);
        indices += 6;
    }
    return PLANET_OK;
}

planet_status planet_mesh_paint_sea(const planet_field *field, double spacing, planet_mesh *mesh) {
    if (isnan(spacing))
        return PLANET_INVALID;
    if (!field->sea_freezes)
        return PLANET_OK;
    if (mesh_add_streams(mesh, PLANET_STREAM_BIT(COLOR)) != PLANET_OK)
        return PLANET_NO_MEMORY;
    uint16_t linear[256];
    planet_linear_table(linear);
    for (size_t first = 0; first < mesh->vertex_count; first += BATCH) {
        direction_batch points;
        field_values values;
        batch_seal(&points, min_size(BATCH, mesh->vertex_count - first));
        for (size_t i = 0; i < points.count; i++)
            batch_set(&points, i, vec_load(mesh_normal(mesh, first + i)));
        field_paint_sea(field, &points, field_spacing(field, spacing), &values);
        for (size_t i = 0; i < points.count; i++)
            mesh_set_color(mesh, first + i, linear, values.color[i],
                           (uint16_t)(257 * values.color[i][3]));
    }
    return PLANET_OK;
}

/* Numbers the vertices of the triangles that glow, from 1, and lists them in `sources`. */
static void select_glowing(const planet_mesh *mesh, uint32_t *numbers, uint32_t *sources,
                           planet_mesh *picked) {
    const float *glow = mesh->streams[PLANET_STREAM_GLOW];
    for (const uint32_t *corners = mesh->indices;
         corners < mesh->indices + 3 * mesh->triangle_count; corners += 3) {
        if (glow[corners[0]] + glow[corners[1]] + glow[corners[2]] == 0)
            continue;
        for (size_t i = 0; i < 3; i++) {
            if (!numbers[corners[i]]) {
                sources[picked->vertex_count++] = corners[i];
                numbers[corners[i]] = (uint32_t)picked->vertex_count;
            }
            picked->indices[3 * picked->triangle_count + i] = numbers[corners[i]] - 1;
        }
        picked->triangle_count++;
    }
}

planet_status planet_mesh_lift_glow(const planet_mesh *mesh, double lift, planet_mesh *out) {
    *out = (planet_mesh){.indices = planet_alloc(3 * mesh->triangle_count * sizeof *out->indices)};
    uint32_t *numbers = calloc(2 * mesh->vertex_count, sizeof *numbers);
    if (!numbers || !out->indices) {
        free(numbers);
        return PLANET_NO_MEMORY;
    }
    uint32_t *sources = numbers + mesh->vertex_count;
    select_glowing(mesh, numbers, sources, out);
    planet_status status =
        out->vertex_count ? mesh_add_streams(out, MESH_PLAIN_STREAMS) : PLANET_OK;
    for (size_t i = 0; status == PLANET_OK && i < out->vertex_count; i++) {
        vec3 normal = vec_load(mesh_normal(mesh, sources[i]));
        uint16_t *color = (uint16_t *)out->streams[PLANET_STREAM_COLOR] + 4 * i;
        mesh_set_vertex(out, i, vec_step(mesh_position(mesh, sources[i]), normal, lift), normal);
        memcpy(color, (const uint16_t *)mesh->streams[PLANET_STREAM_COLOR] + 4 * (size_t)sources[i],
               3 * sizeof *color);
        color[3] =
            (uint16_t)(65535 * ((const float *)mesh->streams[PLANET_STREAM_GLOW])[sources[i]]);
    }
    free(numbers);
    return status;
}
