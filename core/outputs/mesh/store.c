#include "core/outputs/mesh/store.h"

#include "core/outputs/mesh/mesh.h"

/* Where a stream's values for this vertex go; NULL if the mesh has no such stream. */
static void *stream_at(const planet_mesh *mesh, planet_stream stream, size_t vertex) {
    char *start = mesh->streams[stream];
    return start ? start + vertex * planet_stream_stride(stream) : NULL;
}

static void store_scaled(float *out, const float *values, size_t count, double scale) {
    for (size_t i = 0; out && i < count; i++)
        out[i] = (float)(values[i] * scale);
}

void mesh_store_init(mesh_store *self, const planet_field *field, const planet_blend_spec *blend,
                     planet_mesh *mesh) {
    self->field = field;
    self->mesh = mesh;
    self->blend = blend_rule_for(field, blend);
    planet_linear_table(self->linear);
}

void mesh_store_values(const mesh_store *self, size_t first, size_t count,
                       const field_values *values) {
    planet_mesh *mesh = self->mesh;
    for (size_t i = 0; mesh->streams[PLANET_STREAM_COLOR] && i < count; i++)
        mesh_set_color(mesh, first + i, self->linear, values->color[i], UINT16_MAX);
    float *biomes = stream_at(mesh, PLANET_STREAM_BIOME, first);
    for (size_t i = 0; biomes && i < count; i++)
        biomes[i] = values->biome[i];
    if (mesh->streams[PLANET_STREAM_SRGB])
        memcpy(stream_at(mesh, PLANET_STREAM_SRGB, first), values->color, 4 * count);
    if (mesh->streams[PLANET_STREAM_BLEND])
        blend_begin(&self->blend, values, count, stream_at(mesh, PLANET_STREAM_BLEND, first));
    store_scaled(stream_at(mesh, PLANET_STREAM_HEIGHT, first), values->ground.height, count,
                 self->field->relief);
    store_scaled(stream_at(mesh, PLANET_STREAM_ELEVATION, first), values->elevation, count,
                 self->field->relief);
    store_scaled(stream_at(mesh, PLANET_STREAM_GLOW, first), values->glow, count, 1);
    store_scaled(stream_at(mesh, PLANET_STREAM_TEMPERATURE, first), values->air.temperature, count,
                 1);
    store_scaled(stream_at(mesh, PLANET_STREAM_MOISTURE, first), values->air.moisture, count, 1);
}

void mesh_store_blend(const mesh_store *self, size_t vertex, double slope_cosine) {
    blend_finish(&self->blend, (float)slope_cosine,
                 (uint8_t *)self->mesh->streams[PLANET_STREAM_BLEND] + 4 * vertex);
}

void mesh_copy_vertex(planet_mesh *mesh, size_t from, size_t to) {
    for (planet_stream stream = 0; stream < PLANET_STREAM_COUNT; stream++) {
        size_t stride = planet_stream_stride(stream);
        char *start = mesh->streams[stream];
        if (start)
            memcpy(start + to * stride, start + from * stride, stride);
    }
}
