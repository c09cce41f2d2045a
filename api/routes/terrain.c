/* terrain.glb and terrain.stl: a local window as a mesh. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "api/base/json.h"
#include "api/formats/stl.h"
#include "api/routes/map_source.h"
#include "api/routes/scene.h"
#include "api/routes/window.h"

/* Of the side, under a solid's lowest point. */
#define BASE_SHARE 0.03

bool terrain_resolve(request *self, problem *why) {
    request_options *options = &self->options;
    if (options->texture > 0 && options->texture < 8)
        return refuse(why, STATUS_BAD_REQUEST, "texture",
                      "texture: %d cannot be used. It must be from 8 to 8192, or 0 for none.",
                      options->texture);
    if (self->route->format == FORMAT_STL && options->water == PLANET_WATER_SHELL)
        return refuse(why, STATUS_BAD_REQUEST, "water",
                      "water: a solid has no place for a shell. It must be flat or none.");
    return window_resolve(self, why);
}

request_cost terrain_cost(const request *self) {
    double width = self->options.width,
           texture = self->route->format == FORMAT_GLB ? self->options.texture : 0,
           share = window_share(self);
    double samples = (width + 2) * (width + 2), texels = texture * texture;
    /* Water may cover it all, with as many vertices again. */
    double meshes = self->options.water == PLANET_WATER_SHELL ? 2 : 1;
    return (request_cost){.vertices = meshes * width * width,
                          .pixels = texels,
                          .vertices_from = PARAM_TERRAIN_WIDTH,
                          .pixels_from = PARAM_TERRAIN_TEXTURE,
                          .samples = 1.5 * window_effort(self) * (samples + texels),
                          .lone_points = 1 + option_lone_points(self, samples, share),
                          .bytes = 200 * samples + 20 * texels + 4e6};
}

/* In millimetres with Z up, standing on Z = 0, as slicers expect. */
static void stand_for_printing(planet_mesh *solid, double scale) {
    float(*positions)[3] = solid->streams[PLANET_STREAM_POSITION];
    double floor = positions[solid->vertex_count - 1][1];
    for (float(*each)[3] = positions; each < positions + solid->vertex_count; each++) {
        double up = (*each)[1] - floor, south = (*each)[2];
        (*each)[0] = (float)(scale * (*each)[0]);
        (*each)[1] = (float)(scale * -south);
        (*each)[2] = (float)(scale * up);
    }
}

static planet_status write_solid(const render_context *context, planet_mesh *ground, body *out) {
    const request_options *options = &context->request->options;
    planet_mesh solid;
    planet_status status =
        planet_terrain_solid(ground, options->width, BASE_SHARE * options->window.size, &solid);
    planet_mesh_free(ground);
    if (status == PLANET_OK && !isnan(options->print))
        stand_for_printing(&solid, options->print / options->window.size);
    if (status == PLANET_OK)
        status = stl_write(&solid, context->runner, out);
    planet_mesh_free(&solid);
    return status;
}

/* A texel for each vertex, because some importers pass over vertex colours. */
static planet_status bake_water(scene *self, planet_mesh *water, size_t *texture) {
    size_t width = (size_t)self->options->width;
    uint8_t(*texels)[4] = planet_alloc(width * width * sizeof *texels),
    (*colors)[4] = water->streams[PLANET_STREAM_SRGB];
    if (!texels)
        return PLANET_NO_MEMORY;
    for (size_t i = 0; i < width * width; i++)
        memcpy(texels[i], colors[0], sizeof *texels);
    scene_inset_uvs(water, (int)width);
    const float *uv = water->streams[PLANET_STREAM_UV];
    for (size_t i = 0; i < water->vertex_count; i++, uv += 2)
        memcpy(texels[(size_t)(uv[1] * (float)width) * width + (size_t)(uv[0] * (float)width)],
               colors[i], sizeof *texels);
    free(colors);
    water->streams[PLANET_STREAM_SRGB] = NULL;
    body png = {0};
    const png_image image = {(int)width, (int)width, sizeof *texels, .data = texels};
    planet_status status = png_write(&image, self->context->runner, &png);
    *texture = gltf_add_texture(&self->document, "water", &png);
    free(texels);
    return status;
}

static planet_status add_water(scene *self, planet_mesh *water) {
    gltf_mesh_style style = {.name = "water"};
    bool lava = self->info.glows, textured = self->options->texture;
    size_t texture = 0;
    planet_status status = textured ? bake_water(self, water, &texture) : PLANET_OK;
    text *out = scene_open_material(self, "water", !lava, lava ? 0.8 : 0.25, &style.material);
    if (textured)
        scene_write_texture(out, "baseColorTexture", texture);
    json_close(out, '}');
    if (lava && textured)
        scene_write_texture(out, "emissiveTexture", texture);
    if (lava)
        scene_write_linear(out, "emissiveFactor",
                           textured ? (uint8_t[]){255, 255, 255} : self->info.sea_color, NULL);
    json_close(out, '}');
    return status == PLANET_OK ? scene_add_part(self, water, &style, &self->children) : status;
}

/* In any edition, and apart from the planet's other windows. */
static void name_materials(scene *self) {
    text key = {0};
    /* Without the strokes, so that a window which an edit did not touch keeps its bytes. */
    request unedited = *self->context->request;
    unedited.recipe.stroke_count = 0;
    unedited.saved[0] = NULL;
    request_key(&unedited, &key);
    self->tag = (uint32_t)XXH3_64bits(key.data, key.size) | 1;
    self->children.failed |= key.failed;
    text_free(&key);
}

static planet_status write_scene(const render_context *context, planet_mesh *ground,
                                 planet_mesh *water, body *out) {
    scene self = scene_begin(context);
    const request_options *options = self.options;
    double size = options->window.size;
    const planet_placement placement = {.origin = {options->east * size, 0, -options->north * size},
                                        .step = options->east || options->north};
    self.placement = &placement;
    self.document.flat_textures = true;
    name_materials(&self);
    if (options->texture)
        scene_inset_uvs(ground, options->texture);
    planet_status status = scene_add_terrain(&self, ground);
    if (status == PLANET_OK && water->triangle_count)
        status = add_water(&self, water);
    return scene_finish(&self, status, out);
}

planet_status terrain_render(const render_context *context, body *out) {
    const planet_map_spec spec = map_spec_of(context->request);
    bool solid = context->request->route->format == FORMAT_STL;
    unsigned streams = context->request->options.texture
                           ? PLANET_STREAM_BIT(UV) | PLANET_STREAM_BIT(TANGENT)
                           : PLANET_STREAM_BIT(COLOR);
    planet_mesh ground, water;
    planet_status status = planet_terrain_mesh(context->field, &spec, solid ? 0 : streams,
                                               context->runner, &ground, &water);
    if (status == PLANET_OK)
        status =
            solid ? write_solid(context, &ground, out) : write_scene(context, &ground, &water, out);
    planet_mesh_free(&ground);
    planet_mesh_free(&water);
    return status;
}
