#include "api/routes/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "api/base/json.h"
#include "api/recipe/id.h"
#include "api/routes/textures.h"
#include "api/routes/vectors.h"

/* Strokes are left out, so that what they do not touch keeps its bytes. */
static void choose_tag(scene *self) {
    text world = {0};
    recipe_pack(&self->context->request->recipe, STAGE_WORLD, IMAGE_DIGEST, &world);
    text_add_bytes(&world, self->info.sea_color, sizeof self->info.sea_color);
    text_add_bytes(&world, self->info.atmosphere_color, sizeof self->info.atmosphere_color);
    self->tag = (uint32_t)XXH3_64bits(world.data, world.size) | 1;
    self->extras.failed = world.failed;
    text_free(&world);
}

scene scene_begin(const render_context *context) {
    scene self = {.context = context,
                  .options = &context->request->options,
                  .info = planet_field_info(context->field)};
    /* Edition 1's plain names are released. */
    if (context->request->recipe.edition > 1)
        choose_tag(&self);
    return self;
}

scene_name scene_own_name(const scene *self, const char *name) {
    scene_name own;
    snprintf(own.text, sizeof own.text, self->tag ? "%s_%08x" : "%s", name,
             (unsigned)(self->tag ^ self->document.images_hash));
    return own;
}

planet_status scene_finish(scene *self, planet_status status, body *out) {
    if (status == PLANET_OK)
        status = self->extras.failed
                     ? PLANET_NO_MEMORY
                     : gltf_finish(&self->document, &self->children,
                                   self->context->request->route->format == FORMAT_GLB,
                                   self->context->runner, out);
    gltf_free(&self->document);
    text_free(&self->children);
    text_free(&self->extras);
    return status;
}

text *scene_open_material(scene *self, const char *name, bool translucent, double roughness,
                          size_t *index) {
    text *out = gltf_open(&self->document, GLTF_MATERIALS, index);
    json_string(out, "name", scene_own_name(self, name).text);
    if (translucent)
        json_string(out, "alphaMode", "BLEND");
    json_open(out, "pbrMetallicRoughness", '{');
    json_number(out, "metallicFactor", 0);
    json_number(out, "roughnessFactor", roughness);
    return out;
}

void scene_write_texture(text *out, const char *slot, size_t texture) {
    json_open(out, slot, '{');
    json_whole(out, "index", texture);
    json_close(out, '}');
}

void scene_write_linear(text *out, const char *key, const uint8_t srgb[3], const double *alpha) {
    uint16_t linear[256];
    planet_linear_table(linear);
    const double rgba[] = {linear[srgb[0]] / 65535.0, linear[srgb[1]] / 65535.0,
                           linear[srgb[2]] / 65535.0, alpha ? *alpha : 1};
    json_numbers(out, key, rgba, alpha ? 4 : 3, 4);
}

size_t scene_add_tint(scene *self, const char *name, const uint8_t srgb[3], double alpha,
                      double roughness, bool glows) {
    size_t index;
    text *out = scene_open_material(self, name, true, roughness, &index);
    scene_write_linear(out, "baseColorFactor", srgb, &alpha);
    json_close(out, '}');
    if (glows)
        scene_write_linear(out, "emissiveFactor", srgb, NULL);
    json_close(out, '}');
    return index;
}

planet_status scene_add_sea(scene *self, planet_mesh *surface) {
    static const uint8_t white[3] = {255, 255, 255};
    planet_status status = planet_mesh_paint_sea(self->context->field,
                                                 option_spacing(self->context->request), surface);
    bool painted = surface->streams[PLANET_STREAM_COLOR];
    /* Painted open water has an alpha of 0.8 itself, which brings it to the same 0.78. */
    double alpha = painted ? 0.975 : 0.78;
    size_t material = scene_add_tint(self, "sea", painted ? white : self->info.sea_color,
                                     self->info.glows ? 1 : alpha, 0.25, self->info.glows);
    const gltf_mesh_style style = {"sea", material, 0};
    return status == PLANET_OK ? scene_add_part(self, surface, &style, &self->children) : status;
}

planet_status scene_add_part(scene *self, planet_mesh *mesh, const gltf_mesh_style *style,
                             text *siblings) {
    size_t mesh_index, node;
    double scale;
    planet_status status = gltf_add_mesh(&self->document, mesh, style, self->context->shared,
                                         self->context->runner, &mesh_index, &scale);
    text *out = gltf_open(&self->document, GLTF_NODES, &node);
    json_string(out, "name", style->name);
    json_whole(out, "mesh", mesh_index);
    if (self->placement && self->placement->step > 0)
        write_vector(out, "translation", self->placement->origin, JSON_EXACT);
    if (scale != 1)
        json_numbers(out, "scale", (double[]){scale, scale, scale}, 3, JSON_EXACT);
    if (self->extras.size) {
        json_open(out, "extras", '{');
        text_add_text(out, &self->extras);
        json_close(out, '}');
        text_free(&self->extras);
    }
    json_close(out, '}');
    json_whole(siblings, NULL, node);
    return status;
}

void scene_inset_uvs(planet_mesh *mesh, int width) {
    float *uvs = mesh->streams[PLANET_STREAM_UV];
    for (size_t i = 0; i < 2 * mesh->vertex_count; i++)
        uvs[i] = (uvs[i] * (float)(width - 1) + 0.5F) / (float)width;
}

size_t scene_add_group(scene *self, const char *name, const text *children) {
    size_t node;
    text *out = gltf_open(&self->document, GLTF_NODES, &node);
    json_string(out, "name", name);
    json_open(out, "children", '[');
    text_add_text(out, children);
    text_add(out, "]}");
    return node;
}

static planet_status add_terrain_material(scene *self, const planet_mesh *terrain, size_t *index) {
    int width = self->options->texture;
    size_t textures[PLANET_MAP_COUNT] = {0};
    const unsigned layers = 1U << PLANET_MAP_COLOR | 1U << PLANET_MAP_NORMAL |
                            1U << PLANET_MAP_ROUGHNESS |
                            (self->info.glows ? 1U << PLANET_MAP_EMISSION : 0);
    planet_status status = width ? textures_bake(self->context, self->piece, terrain, width, layers,
                                                 &self->document, textures)
                                 : PLANET_OK;
    text *out = scene_open_material(self, "terrain", false, width ? 1 : 0.9, index);
    if (width) {
        scene_write_texture(out, "baseColorTexture", textures[PLANET_MAP_COLOR]);
        scene_write_texture(out, "metallicRoughnessTexture", textures[PLANET_MAP_ROUGHNESS]);
    }
    json_close(out, '}');
    if (width)
        scene_write_texture(out, "normalTexture", textures[PLANET_MAP_NORMAL]);
    if (width && self->info.glows) {
        scene_write_texture(out, "emissiveTexture", textures[PLANET_MAP_EMISSION]);
        json_raw(out, "emissiveFactor", "[1,1,1]");
    }
    json_close(out, '}');
    return status;
}

static planet_status add_chunks(scene *self, planet_mesh *terrain, gltf_mesh_style style) {
    planet_mesh *chunks;
    size_t count;
    planet_status status =
        planet_mesh_split(terrain, (size_t)self->options->max_vertices, &chunks, &count);
    planet_mesh_free(terrain);
    text nodes = {0};
    const char *group = style.name;
    for (size_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s_%zu", group, i);
        style.name = name;
        if (status == PLANET_OK)
            status = scene_add_part(self, &chunks[i], &style, &nodes);
        planet_mesh_free(&chunks[i]);
    }
    json_whole(&self->children, NULL, scene_add_group(self, group, &nodes));
    text_free(&nodes);
    free(chunks);
    return status;
}

/* Splits the mesh if max_vertices asks for that. */
planet_status scene_add_split(scene *self, planet_mesh *mesh, const gltf_mesh_style *style) {
    if (self->options->max_vertices && mesh->vertex_count > (size_t)self->options->max_vertices)
        return add_chunks(self, mesh, *style);
    return scene_add_part(self, mesh, style, &self->children);
}

planet_status scene_add_terrain(scene *self, planet_mesh *terrain) {
    /* Vertex colours cannot make a material glow, but their alpha can fade one that does. */
    planet_mesh glow = {0};
    planet_status status =
        terrain->streams[PLANET_STREAM_GLOW]
            ? planet_mesh_lift_glow(terrain,
                                    self->piece ? 0.02 * planet_piece_spacing(self->piece,
                                                                              self->piece->rows,
                                                                              self->info.radius)
                                                : 2e-4 * self->info.radius,
                                    &glow)
            : PLANET_OK;
    /* One step for all the chunks keeps their borders equal. */
    gltf_mesh_style style = {"terrain", 0,
                             self->options->compression != COMPRESSION_MESHOPT ? 0
                             : self->placement ? self->placement->step
                                               : gltf_mesh_step(terrain)};
    if (status == PLANET_OK)
        status = add_terrain_material(self, terrain, &style.material);
    if (status == PLANET_OK)
        status = scene_add_split(self, terrain, &style);
    if (status == PLANET_OK && glow.triangle_count) {
        style = (gltf_mesh_style){"glow",
                                  scene_add_tint(self, "glow", self->info.sea_color, 1, 1, true),
                                  style.step > 0 ? gltf_mesh_step(&glow) : 0};
        status = scene_add_split(self, &glow, &style);
    }
    planet_mesh_free(&glow);
    return status;
}
