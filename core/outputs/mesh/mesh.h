#ifndef CORE_OUTPUTS_MESH_MESH_H
#define CORE_OUTPUTS_MESH_MESH_H

#include <string.h>

#include "core/foundations/sphere/grid.h"

/* Vertices in one task: enough to hide the cost of handing it to a thread. */
enum { MESH_TASK = 16 * BATCH };

/* Allocates those of the streams that the mesh lacks. */
planet_status mesh_add_streams(planet_mesh *mesh, unsigned streams);

#define MESH_PLAIN_STREAMS \
    (PLANET_STREAM_BIT(POSITION) | PLANET_STREAM_BIT(NORMAL) | PLANET_STREAM_BIT(COLOR))

/* A new mesh, with nothing filled in. */
planet_status mesh_allocate(planet_mesh *mesh, size_t vertices, size_t triangles, unsigned streams);

/* A mesh without triangles whose vertex i is a copy of from's vertex sources[i]. */
planet_status mesh_gather(const planet_mesh *from, const uint32_t *sources, size_t count,
                          planet_mesh *out);

/* Frees the mesh's vertices and takes over those of a gathered mesh, keeping the triangles. */
void mesh_replace_vertices(planet_mesh *mesh, const planet_mesh *gathered);

static inline vec3 mesh_position(const planet_mesh *mesh, size_t vertex) {
    return vec_load((const float *)mesh->streams[PLANET_STREAM_POSITION] + 3 * vertex);
}

static inline float *mesh_normal(const planet_mesh *mesh, size_t vertex) {
    return (float *)mesh->streams[PLANET_STREAM_NORMAL] + 3 * vertex;
}

static inline float *mesh_uv(const planet_mesh *mesh, size_t vertex) {
    return (float *)mesh->streams[PLANET_STREAM_UV] + 2 * vertex;
}

static inline void mesh_set_vertex(planet_mesh *mesh, size_t vertex, vec3 position, vec3 normal) {
    vec_store((float *)mesh->streams[PLANET_STREAM_POSITION] + 3 * vertex, position);
    vec_store(mesh_normal(mesh, vertex), normal);
}

/* `linear` is from planet_linear_table. */
static inline void mesh_set_color(planet_mesh *mesh, size_t vertex, const uint16_t *linear,
                                  const uint8_t *srgb, uint16_t alpha) {
    uint64_t packed = linear[srgb[0]] | (uint64_t)linear[srgb[1]] << 16 |
                      (uint64_t)linear[srgb[2]] << 32 | (uint64_t)alpha << 48;
    memcpy((uint64_t *)mesh->streams[PLANET_STREAM_COLOR] + vertex, &packed, sizeof packed);
}

/* These two fill a mesh whose vertices are the grid's. Normals need its positions. */
planet_status mesh_triangulate(planet_mesh *mesh, const sphere_grid *grid,
                               const planet_runner *runner);
planet_status mesh_smooth_normals(planet_mesh *mesh, const sphere_grid *grid,
                                  const planet_field *field, const planet_runner *runner);

#endif
