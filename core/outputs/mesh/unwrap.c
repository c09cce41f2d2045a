/* Equirectangular texture coordinates and the tangents that go with them. */
#include <stdlib.h>

#include "core/foundations/base/run.h"
#include "core/outputs/mesh/mesh.h"

static bool is_pole(const planet_mesh *mesh, uint32_t vertex) {
    vec3 position = mesh_position(mesh, vertex);
    return position.x == 0 && position.z == 0;
}

static void assign_uvs(planet_mesh *mesh) {
    for (size_t vertex = 0; vertex < mesh->vertex_count && !run_is_cancelled_at(vertex); vertex++) {
        double lat, lon;
        planet_lat_lon(mesh_position(mesh, vertex), &lat, &lon);
        float *uv = mesh_uv(mesh, vertex);
        uv[0] = (float)(lon / 360 + 0.5);
        uv[1] = (float)(0.5 - lat / 180);
        /* Points on the date line start at u = 0, whichever side rounding left them on. */
        if (uv[0] > 1 - 1e-6F)
            uv[0] = 0;
    }
}

/* The u that each corner needs so that the triangle does not wrap round the texture. */
static void corner_us(const planet_mesh *mesh, const uint32_t *corners, float u[3]) {
    float east = 0, sum = 0;
    int pole = -1;
    for (int i = 0; i < 3; i++) {
        u[i] = mesh_uv(mesh, corners[i])[0];
        if (is_pole(mesh, corners[i]))
            pole = i;
        else
            east = max_f(east, u[i]);
    }
    for (int i = 0; i < 3; i++)
        if (i != pole) {
            u[i] += east - u[i] > 0.5F ? 1.0F : 0.0F;
            sum += u[i];
        }
    if (pole >= 0)
        u[pole] = sum / 2;
}

/* Points corners that need another u at twins, which are numbered after the old vertices. */
static size_t add_twins(planet_mesh *mesh, uint32_t *twin_of, uint32_t *sources, float *twin_us) {
    size_t count = mesh->vertex_count;
    for (size_t triangle = 0; triangle < mesh->triangle_count && !run_is_cancelled_at(triangle);
         triangle++) {
        uint32_t *corners = &mesh->indices[3 * triangle];
        float u[3];
        corner_us(mesh, corners, u);
        for (int i = 0; i < 3; i++) {
            uint32_t vertex = corners[i];
            bool pole = is_pole(mesh, vertex);
            if (pole && !twin_of[vertex]) {
                /* The pole itself serves its first triangle, so that no vertex is left unused. */
                mesh_uv(mesh, vertex)[0] = u[i];
                twin_of[vertex] = UINT32_MAX;
            }
            if (u[i] == mesh_uv(mesh, vertex)[0])
                continue;
            if (pole || !twin_of[vertex]) {
                twin_us[count - mesh->vertex_count] = u[i];
                sources[count] = vertex;
                twin_of[vertex] = (uint32_t)count++;
            }
            corners[i] = twin_of[vertex];
        }
    }
    return count;
}

planet_status planet_mesh_unwrap(planet_mesh *mesh) {
    /* Twins lie along half a great circle, which passes fewer vertices than this. */
    size_t old_count = mesh->vertex_count, most_twins = 8 * (size_t)sqrt((double)old_count) + 16;
    uint32_t *twin_of = calloc(old_count, sizeof *twin_of);
    uint32_t *sources = malloc((old_count + most_twins) * sizeof *sources);
    float *twin_us = calloc(most_twins, sizeof *twin_us);
    planet_status status = twin_of && sources && twin_us
                               ? mesh_add_streams(mesh, PLANET_STREAM_BIT(UV))
                               : PLANET_NO_MEMORY;
    planet_mesh grown;
    if (status == PLANET_OK) {
        assign_uvs(mesh);
        for (size_t vertex = 0; vertex < old_count; vertex++)
            sources[vertex] = (uint32_t)vertex;
        status = mesh_gather(mesh, sources, add_twins(mesh, twin_of, sources, twin_us), &grown);
    }
    if (status == PLANET_OK) {
        for (size_t vertex = old_count; vertex < grown.vertex_count; vertex++)
            mesh_uv(&grown, vertex)[0] = twin_us[vertex - old_count];
        mesh_replace_vertices(mesh, &grown);
    }
    free(twin_of);
    free(sources);
    free(twin_us);
    return status;
}

planet_status planet_mesh_add_tangents(planet_mesh *mesh) {
    planet_status status = mesh_add_streams(mesh, PLANET_STREAM_BIT(TANGENT));
    for (size_t vertex = 0; status == PLANET_OK && vertex < mesh->vertex_count; vertex++) {
        if (run_is_cancelled_at(vertex))
            return PLANET_CANCELLED;
        /* From u rather than the position, so that each twin of a pole has its own east. */
        vec3 east = planet_direction(0, 360.0 * mesh_uv(mesh, vertex)[0] - 90);
        vec3 normal = vec_load(mesh_normal(mesh, vertex));
        float *tangent = (float *)mesh->streams[PLANET_STREAM_TANGENT] + 4 * vertex;
        vec_store(tangent, vec_unit(vec_step(east, normal, -vec_dot(east, normal))));
        tangent[3] = 1;
    }
    return status;
}
