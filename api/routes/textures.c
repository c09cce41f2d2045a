#include "api/routes/textures.h"

#include <stdlib.h>
#include <string.h>

#include "api/formats/png.h"
#include "api/routes/map_source.h"

typedef struct bake_job {
    const planet_field *field;
    planet_map_spec spec;
    uint8_t *pixels[PLANET_MAP_COUNT];
} bake_job;

static planet_status render_band(void *data, size_t index) {
    const bake_job *job = data;
    slice_span rows = slice_at(index, (size_t)planet_map_height(&job->spec), MAP_BAND_ROWS);
    void *out[PLANET_MAP_COUNT] = {0};
    for (planet_map_layer layer = 0; layer < PLANET_MAP_COUNT; layer++)
        if (job->pixels[layer])
            out[layer] = job->pixels[layer] +
                         rows.first * (size_t)job->spec.width * planet_map_pixel_bytes(layer);
    return planet_map_render(job->field, &job->spec, (int)rows.first, (int)rows.count, out);
}

static planet_status embed(const bake_job *job, planet_map_layer layer, const planet_runner *runner,
                           gltf *document, size_t *index) {
    png_image image = {.width = job->spec.width,
                       .height = planet_map_height(&job->spec),
                       .pixel_bytes = planet_map_pixel_bytes(layer),
                       .data = job->pixels[layer]};
    uint8_t white[256][4];
    if (layer == PLANET_MAP_CLOUDS) {
        for (int opacity = 0; opacity < 256; opacity++)
            memcpy(white[opacity], (uint8_t[]){255, 255, 255, (uint8_t)opacity}, 4);
        image.palette = (const uint8_t(*)[4])white;
        image.palette_size = 256;
    }
    body png = {0};
    planet_status status = png_write(&image, runner, &png);
    *index = gltf_add_texture(document, params[PARAM_LAYER].spec.words[layer], &png);
    return status;
}

planet_status textures_bake(const render_context *context, const planet_piece *piece,
                            const planet_mesh *mesh, int width, unsigned layers, gltf *document,
                            size_t indices[PLANET_MAP_COUNT]) {
    const request_options *options = &context->request->options;
    bake_job job = {.field = context->field, .spec = map_spec_of(context->request)};
    bool local = job.spec.projection == PLANET_PROJECTION_LOCAL;
    job.spec.width = width;
    job.spec.edges = piece != NULL;
    job.spec.piece = piece;
    job.spec.spacing = planet_map_spacing(&job.spec, context->request->recipe.radius);
    size_t height = (size_t)planet_map_height(&job.spec);
    planet_status status = PLANET_OK;
    for (planet_map_layer layer = 0; layer < PLANET_MAP_COUNT; layer++)
        if (layers >> layer & 1) {
            job.pixels[layer] =
                planet_alloc((size_t)width * height * planet_map_pixel_bytes(layer));
            status = job.pixels[layer] ? status : PLANET_NO_MEMORY;
        }
    if (status == PLANET_OK)
        status = planet_run(context->runner, slice_count(height, MAP_BAND_ROWS), render_band, &job);
    if (status == PLANET_OK && !piece && !local)
        status = planet_maps_fit_poles(mesh, width, context->runner, job.pixels);
    for (planet_map_layer layer = 0; layer < PLANET_MAP_COUNT; layer++) {
        if (job.pixels[layer] && status == PLANET_OK && local && layer == PLANET_MAP_NORMAL)
            planet_terrain_fit_normals(mesh, options->width, width, job.pixels[layer]);
        if (job.pixels[layer] && status == PLANET_OK)
            status = embed(&job, layer, context->runner, document, &indices[layer]);
        free(job.pixels[layer]);
    }
    return status;
}
