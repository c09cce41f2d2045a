#include <stdlib.h>
#include <string.h>

#include "core/foundations/base/run.h"
#include "core/outputs/mesh/mesh.h"

size_t planet_stream_stride(planet_stream stream) {
    switch (stream) {
    case PLANET_STREAM_TANGENT:
        return 16;
    case PLANET_STREAM_POSITION:
    case PLANET_STREAM_NORMAL:
        return 12;
    case PLANET_STREAM_COLOR:
    case PLANET_STREAM_UV:
        return 8;
    default:
        return 4;
    }
}

planet_status mesh_add_streams(planet_mesh *mesh, unsigned streams) {
    for (planet_stream stream = 0; stream < PLANET_STREAM_COUNT; stream++) {
        if (!(streams >> stream & 1) || mesh->streams[stream])
            continue;
        mesh->streams[stream] = planet_alloc(mesh->vertex_count * planet_stream_stride(stream));
        if (!mesh->streams[stream])
            return PLANET_NO_MEMORY;
    }
    return PLANET_OK;
}

planet_status mesh_allocate(planet_mesh *mesh, size_t vertices, size_t triangles,
                            unsigned streams) {
    *mesh = (planet_mesh){.vertex_count = vertices,
                          .triangle_count = triangles,
                          .indices = planet_alloc(3 * triangles * sizeof *mesh->indices)};
    return mesh->indices ? mesh_add_streams(mesh, streams) : PLANET_NO_MEMORY;
}

planet_status mesh_gather(const planet_mesh *from, const uint32_t *sources, size_t count,
                          planet_mesh *out) {
    *out = (planet_mesh){.vertex_count = count};
    for (planet_stream stream = 0; stream < PLANET_STREAM_COUNT; stream++) {
        const uint32_t *source = from->streams[stream];
        if (!source)
            continue;
        if (mesh_add_streams(out, 1U << stream) != PLANET_OK) {
            planet_mesh_free(out);
            return PLANET_NO_MEMORY;
        }
        uint32_t *target = out->streams[stream];
        size_t words = planet_stream_stride(stream) / 4;
        for (size_t i = 0; i < count && !run_is_cancelled_at(i); i++)
            for (size_t word = 0; word < words; word++)
                memcpy(&target[i * words + word], &source[sources[i] * words + word], 4);
    }
    planet_status status = run_status();
    if (status != PLANET_OK)
        planet_mesh_free(out);
    return status;
}

void mesh_replace_vertices(planet_mesh *mesh, const planet_mesh *gathered) {
    mesh->vertex_count = gathered->vertex_count;
    for (planet_stream stream = 0; stream < PLANET_STREAM_COUNT; stream++) {
        free(mesh->streams[stream]);
        mesh->streams[stream] = gathered->streams[stream];
    }
}

void planet_mesh_free(planet_mesh *mesh) {
    for (planet_stream stream = 0; stream < PLANET_STREAM_COUNT; stream++)
        free(mesh->streams[stream]);
    free(mesh->indices);
    *mesh = (planet_mesh){0};
}
