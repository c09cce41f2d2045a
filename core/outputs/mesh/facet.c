#include <string.h>

#include "core/foundations/base/run.h"
#include "core/outputs/mesh/mesh.h"

/* The middle one of three by brightness: an average would muddy the triangles along a coast. */
static void share_color(uint16_t (*colors)[4]) {
    int light[3];
    for (int i = 0; i < 3; i++)
        light[i] = colors[i][0] + colors[i][1] + colors[i][2];
    int median = (light[0] < light[1]) == (light[1] < light[2])   ? 1
                 : (light[1] < light[0]) == (light[0] < light[2]) ? 0
                                                                  : 2;
    for (int i = 1; i < 3; i++)
        memcpy(colors[(median + i) % 3], colors[median], sizeof *colors);
}

planet_status planet_mesh_facet(planet_mesh *mesh) {
    planet_mesh apart;
    planet_status status = mesh_gather(mesh, mesh->indices, 3 * mesh->triangle_count, &apart);
    if (status != PLANET_OK)
        return status;
    mesh_replace_vertices(mesh, &apart);
    uint16_t(*colors)[4] = mesh->streams[PLANET_STREAM_COLOR];
    for (size_t first = 0; first < mesh->vertex_count && !run_is_cancelled_at(first); first += 3) {
        vec3 corner = mesh_position(mesh, first);
        vec3 normal = vec_unit(vec_cross(vec_sub(mesh_position(mesh, first + 1), corner),
                                         vec_sub(mesh_position(mesh, first + 2), corner)));
        for (size_t vertex = first; vertex < first + 3; vertex++) {
            mesh->indices[vertex] = (uint32_t)vertex;
            if (mesh->streams[PLANET_STREAM_NORMAL])
                vec_store(mesh_normal(mesh, vertex), normal);
        }
        if (colors)
            share_color(&colors[first]);
    }
    return run_status();
}
