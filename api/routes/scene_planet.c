/* A whole planet's scene: a node "planet" over the terrain and whatever surrounds it. */
#include <math.h>

#include "api/base/json.h"
#include "api/routes/mesh.h"
#include "api/routes/scene.h"
#include "api/routes/textures.h"

static planet_status add_rings(scene *self, planet_mesh *rings) {
    gltf_mesh_style style = {.name = "rings"};
    text_add(scene_open_material(self, "rings", true, 1, &style.material),
             "},\"doubleSided\":true}");
    planet_status status = planet_mesh_create_rings(self->context->field, rings);
    return status == PLANET_OK ? scene_add_split(self, rings, &style) : status;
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
    return status == PLANET_OK ? scene_add_sea(self, ball) : status;
}

static planet_status add_atmosphere(scene *self, planet_mesh *ball) {
    planet_status status =
        create_shell(self, sky_grid, sky_grid.resolution, self->info.atmosphere_height, ball);
    if (status != PLANET_OK)
        return status;
    const gltf_mesh_style style = {
        "atmosphere",
        scene_add_tint(self, "atmosphere", self->info.atmosphere_color, 0.07, 1, false), 0};
    scene_write_linear(&self->extras, "scattering_color", self->info.atmosphere_color, NULL);
    json_number(&self->extras, "height", self->info.atmosphere_height);
    json_number(&self->extras, "planet_radius", self->info.radius);
    return scene_add_part(self, ball, &style, &self->children);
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
        status = textures_bake(self->context, NULL, ball,
                               self->options->texture ? self->options->texture : 1024,
                               1U << PLANET_MAP_CLOUDS, &self->document, textures);
    if (status != PLANET_OK)
        return status;
    gltf_mesh_style style = {.name = "clouds"};
    text *out = scene_open_material(self, "clouds", true, 1, &style.material);
    scene_write_texture(out, "baseColorTexture", textures[PLANET_MAP_CLOUDS]);
    scene_write_linear(out, "baseColorFactor", self->info.cloud_color, &(double){1});
    text_add(out, "}}");
    /* Any slower, and a turn would outlast what a float can count in seconds. */
    if (fabs(self->info.cloud_speed) > 1e-12)
        add_spin(self, self->document.counts[GLTF_NODES]);
    return scene_add_part(self, ball, &style, &self->children);
}

planet_status scene_finish_planet(scene *self, planet_status status, body *out) {
    size_t root = scene_add_group(self, scene_own_name(self, "planet").text, &self->children);
    text_free(&self->children);
    json_whole(&self->children, NULL, root);
    return scene_finish(self, status, out);
}

planet_status scene_write(const render_context *context, planet_mesh *terrain, body *out) {
    scene self = scene_begin(context);
    /* A planet whose climate knows no pressure has whatever sky is asked for. */
    bool has_sky = self.info.has_air || !planet_field_has_seasons(context->field);
    const struct {
        bool wanted;
        planet_status (*add)(scene *self, planet_mesh *ball);
    } shells[] = {{self.options->water == PLANET_WATER_SHELL && self.info.has_sea, add_sea},
                  {self.options->clouds && has_sky, add_clouds},
                  {self.options->atmosphere && has_sky, add_atmosphere},
                  {self.options->rings, add_rings}};
    planet_status status = scene_add_terrain(&self, terrain);
    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        planet_mesh ball = {0};
        if (status == PLANET_OK && shells[i].wanted)
            status = shells[i].add(&self, &ball);
        planet_mesh_free(&ball);
    }
    return scene_finish_planet(&self, status, out);
}
