/* A planet as a glTF scene: a node "planet" over the terrain and whatever surrounds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/formats/gltf_mesh.h"
#include "api/routes/mesh.h"
#include "api/routes/textures.h"

typedef struct scene {
    const render_context *context;
    const request_options *options;
    planet_info info;
    gltf document;
    text children; /* of the root */
} scene;

/* Opens a material, and its pbrMetallicRoughness; the caller closes both. */
static text *open_material(scene *self, const char *name, bool translucent, double roughness,
                           size_t *index) {
    text *out = gltf_open(&self->document, GLTF_MATERIALS, index);
    json_string(out, "name", name);
    if (translucent)
        json_string(out, "alphaMode", "BLEND");
    json_open(out, "pbrMetallicRoughness", '{');
    json_number(out, "metallicFactor", 0);
    json_number(out, "roughnessFactor", roughness);
    return out;
}

static void write_texture(text *out, const char *slot, size_t texture) {
    json_open(out, slot, '{');
    json_whole(out, "index", texture);
    json_close(out, '}');
}

static void write_linear(text *out, const char *key, const uint8_t srgb[3], const double *alpha) {
    uint16_t linear[256];
    planet_linear_table(linear);
    const double rgba[] = {linear[srgb[0]] / 65535.0, linear[srgb[1]] / 65535.0,
                           linear[srgb[2]] / 65535.0, alpha ? *alpha : 1};
    json_numbers(out, key, rgba, alpha ? 4 : 3, 4);
}

static size_t add_tint(scene *self, const char *name, const uint8_t srgb[3], double alpha,
                       double roughness, bool glows) {
    size_t index;
    text *out = open_material(self, name, true, roughness, &index);
    write_linear(out, "baseColorFactor", srgb, &alpha);
    json_close(out, '}');
    if (glows)
        write_linear(out, "emissiveFactor", srgb, NULL);
    json_close(out, '}');
    return index;
}

/* Adds the mesh and opens its node, which the caller closes. */
static planet_status open_part(scene *self, planet_mesh *mesh, const gltf_mesh_style *style,
                               text *siblings) {
    size_t mesh_index, node;
    planet_status status =
        gltf_add_mesh(&self->document, mesh, style, self->context->runner, &mesh_index);
    text *out = gltf_open(&self->document, GLTF_NODES, &node);
    json_string(out, "name", style->name);
    json_whole(out, "mesh", mesh_index);
    if (style->step > 0)
        json_numbers(out, "scale", (double[]){style->step, style->step, style->step}, 3,
                     JSON_EXACT);
    json_whole(siblings, NULL, node);
    return status;
}

static planet_status add_part(scene *self, planet_mesh *mesh, const gltf_mesh_style *style,
                              text *siblings) {
    planet_status status = open_part(self, mesh, style, siblings);
    json_close(&self->document.lists[GLTF_NODES], '}');
    return status;
}

static size_t add_group(scene *self, const char *name, const text *children) {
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
    planet_status status =
        width ? textures_bake(self->context, terrain, width, layers, &self->document, textures)
              : PLANET_OK;
    text *out = open_material(self, "terrain", false, width ? 1 : 0.9, index);
    if (width) {
        write_texture(out, "baseColorTexture", textures[PLANET_MAP_COLOR]);
        write_texture(out, "metallicRoughnessTexture", textures[PLANET_MAP_ROUGHNESS]);
    }
    json_close(out, '}');
    if (width)
        write_texture(out, "normalTexture", textures[PLANET_MAP_NORMAL]);
    if (width && self->info.glows) {
        write_texture(out, "emissiveTexture", textures[PLANET_MAP_EMISSION]);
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
            status = add_part(self, &chunks[i], &style, &nodes);
        planet_mesh_free(&chunks[i]);
    }
    json_whole(&self->children, NULL, add_group(self, group, &nodes));
    text_free(&nodes);
    free(chunks);
    return status;
}

/* Splits the mesh if max_vertices asks for that. */
static planet_status add_split(scene *self, planet_mesh *mesh, const gltf_mesh_style *style) {
    if (self->options->max_vertices && mesh->vertex_count > (size_t)self->options->max_vertices)
        return add_chunks(self, mesh, *style);
    return add_part(self, mesh, style, &self->children);
}

static planet_status add_terrain(scene *self, planet_mesh *terrain) {
    /* Vertex colours cannot make a material glow, but their alpha can fade one that does. */
    planet_mesh glow = {0};
    planet_status status = terrain->streams[PLANET_STREAM_GLOW]
                               ? planet_mesh_lift_glow(terrain, 2e-4 * self->info.radius, &glow)
                               : PLANET_OK;
    /* One step for all the chunks keeps their borders equal. */
    gltf_mesh_style style = {
        "terrain", 0,
        self->options->compression == COMPRESSION_MESHOPT ? gltf_mesh_step(terrain) : 0};
    if (status == PLANET_OK)
        status = add_terrain_material(self, terrain, &style.material);
    if (status == PLANET_OK)
        status = add_split(self, terrain, &style);
    if (status == PLANET_OK && glow.triangle_count) {
        style = (gltf_mesh_style){"glow", add_tint(self, "glow", self->info.sea_color, 1, 1, true),
                                  style.step > 0 ? gltf_mesh_step(&glow) : 0};
        status = add_split(self, &glow, &style);
    }
    planet_mesh_free(&glow);
    return status;
}

static planet_status add_rings(scene *self, planet_mesh *rings) {
    gltf_mesh_style style = {.name = "rings"};
    text_add(open_material(self, "rings", true, 1, &style.material), "},\"doubleSided\":true}");
    planet_status status = planet_mesh_create_rings(self->context->field, rings);
    return status == PLANET_OK ? add_split(self, rings, &style) : status;
}

/* A ball of at most this resolution that also keeps to max_vertices, twins included. */
static planet_status create_shell(const scene *self, planet_grid grid, int finest, double height,
                                  planet_mesh *out) {
    uint64_t limit =
        self->options->max_vertices ? (uint64_t)self->options->max_vertices : UINT64_MAX;
    grid.resolution = grid.resolution < finest ? grid.resolution : finest;
    while (grid.resolution > 1 &&
           planet_grid_vertices(&grid) + 4 * (uint64_t)grid.resolution + 12 > limit)
        grid.resolution--;
    return planet_mesh_create_ball(&grid, self->info.radius + height, self->context->runner, out);
}

static const planet_grid sky_grid = {PLANET_TOPOLOGY_ICOSPHERE, PLANET_MAPPING_EVEN, 24};

static planet_status add_sea(scene *self, planet_mesh *ball) {
    planet_status status = create_shell(self, mesh_grid(self->options), 80, 0, ball);
    const gltf_mesh_style style = {"sea",
                                   add_tint(self, "sea", self->info.sea_color,
                                            self->info.glows ? 1 : 0.78, 0.25, self->info.glows),
                                   0};
    return status == PLANET_OK ? add_part(self, ball, &style, &self->children) : status;
}

static planet_status add_atmosphere(scene *self, planet_mesh *ball) {
    planet_status status =
        create_shell(self, sky_grid, sky_grid.resolution, self->info.atmosphere_height, ball);
    if (status != PLANET_OK)
        return status;
    const gltf_mesh_style style = {
        "atmosphere", add_tint(self, "atmosphere", self->info.atmosphere_color, 0.07, 1, false), 0};
    status = open_part(self, ball, &style, &self->children);
    text *out = &self->document.lists[GLTF_NODES];
    json_open(out, "extras", '{');
    write_linear(out, "scattering_color", self->info.atmosphere_color, NULL);
    json_number(out, "height", self->info.atmosphere_height);
    json_number(out, "planet_radius", self->info.radius);
    text_add(out, "}}");
    return status;
}

static size_t add_keys(scene *self, const float *values, size_t count,
                       const gltf_accessor *accessor) {
    body bytes = {0};
    body_add_bytes(&bytes, values, count * (size_t)accessor->width * sizeof *values);
    return gltf_add_accessor(&self->document, accessor, &(gltf_view){.count = count}, &bytes);
}

/* A whole turn, in quarters: loaders interpolate rotations the short way round. */
static void add_spin(scene *self, size_t node) {
    enum { KEYS = 5 };
    double speed = self->info.cloud_speed;
    float times[KEYS], turns[KEYS][4] = {0};
    for (int key = 0; key < KEYS; key++) {
        planet_vec3 half = planet_direction(0, speed > 0 ? 45 * key : -45 * key);
        times[key] = (float)(90 * key / fabs(speed));
        turns[key][1] = (float)-half.z;
        turns[key][3] = (float)half.x;
    }
    const gltf_accessor clock = {GLTF_FLOAT, 1, false, &(double){0}, &(double){times[KEYS - 1]}};
    size_t input = add_keys(self, times, KEYS, &clock);
    size_t output = add_keys(self, (const float *)turns, KEYS,
                             &(gltf_accessor){.component = GLTF_FLOAT, 4}),
           index;
    text_printf(gltf_open(&self->document, GLTF_ANIMATIONS, &index),
                "\"name\":\"cloud_drift\",\"samplers\":[{\"input\":%zu,\"output\":%zu}],"
                "\"channels\":[{\"sampler\":0,\"target\":{\"node\":%zu,\"path\":\"rotation\"}}]}",
                input, output, node);
}

static planet_status add_clouds(scene *self, planet_mesh *ball) {
    size_t textures[PLANET_MAP_COUNT] = {0};
    planet_status status =
        create_shell(self, sky_grid, sky_grid.resolution, self->info.cloud_height, ball);
    if (status == PLANET_OK)
        status = planet_mesh_unwrap(ball);
    if (status == PLANET_OK)
        status = textures_bake(self->context, ball,
                               self->options->texture ? self->options->texture : 1024,
                               1U << PLANET_MAP_CLOUDS, &self->document, textures);
    if (status != PLANET_OK)
        return status;
    gltf_mesh_style style = {.name = "clouds"};
    text *out = open_material(self, "clouds", true, 1, &style.material);
    write_texture(out, "baseColorTexture", textures[PLANET_MAP_CLOUDS]);
    write_linear(out, "baseColorFactor", self->info.cloud_color, &(double){1});
    text_add(out, "}}");
    /* Any slower, and a turn would outlast what a float can count in seconds. */
    if (fabs(self->info.cloud_speed) > 1e-12)
        add_spin(self, self->document.counts[GLTF_NODES]);
    return add_part(self, ball, &style, &self->children);
}

planet_status scene_write(const render_context *context, planet_mesh *terrain, body *out) {
    scene self = {.context = context,
                  .options = &context->request->options,
                  .info = planet_field_info(context->field)};
    const struct {
        bool wanted;
        planet_status (*add)(scene *self, planet_mesh *ball);
    } shells[] = {{self.options->water == PLANET_WATER_SHELL && self.info.has_sea, add_sea},
                  {self.options->clouds, add_clouds},
                  {self.options->atmosphere, add_atmosphere},
                  {self.options->rings, add_rings}};
    planet_status status = add_terrain(&self, terrain);
    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        planet_mesh ball = {0};
        if (status == PLANET_OK && shells[i].wanted)
            status = shells[i].add(&self, &ball);
        planet_mesh_free(&ball);
    }
    add_group(&self, "planet", &self.children);
    if (status == PLANET_OK)
        status = gltf_finish(&self.document, context->request->route->format == FORMAT_GLB,
                             context->runner, out);
    gltf_free(&self.document);
    text_free(&self.children);
    return status;
}
