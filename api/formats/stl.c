#include "api/formats/stl.h"

#include <string.h>

enum { FACETS_PER_SLICE = 16384, FACET_BYTES = 50 };

static void write_facet(const planet_mesh *mesh, size_t triangle, char *out) {
    const float(*positions)[3] = (const float(*)[3])mesh->streams[PLANET_STREAM_POSITION];
    float facet[4][3];
    for (size_t corner = 0; corner < 3; corner++)
        memcpy(facet[1 + corner], positions[mesh->indices[3 * triangle + corner]], sizeof *facet);
    double a[3], b[3];
    for (int axis = 0; axis < 3; axis++) {
        a[axis] = (double)facet[2][axis] - facet[1][axis];
        b[axis] = (double)facet[3][axis] - facet[1][axis];
    }
    planet_vec3 normal = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                          a[0] * b[1] - a[1] * b[0]};
    planet_normalize(&normal);
    memcpy(facet[0], (float[]){(float)normal.x, (float)normal.y, (float)normal.z}, sizeof *facet);
    memcpy(out, facet, sizeof facet);
    memset(out + sizeof facet, 0, FACET_BYTES - sizeof facet);
}

static planet_status write_facets(void *data, size_t index, text *out) {
    const planet_mesh *mesh = data;
    slice_span span = slice_at(index, mesh->triangle_count, FACETS_PER_SLICE);
    char *facets = text_extend(out, span.count * FACET_BYTES);
    for (size_t i = 0; facets && i < span.count; i++)
        write_facet(mesh, span.first + i, facets + i * FACET_BYTES);
    return PLANET_OK;
}

planet_status stl_write(const planet_mesh *mesh, const planet_runner *runner, body *out) {
    /* The title must not begin with "solid", which marks the text form. */
    const struct {
        char title[80];
        uint32_t facets;
    } header = {"planetd", (uint32_t)mesh->triangle_count};
    planet_mesh borrowed = *mesh;
    body_add_bytes(out, &header, sizeof header);
    return body_add_slices(out, runner, slice_count(mesh->triangle_count, FACETS_PER_SLICE),
                           write_facets, &borrowed);
}
