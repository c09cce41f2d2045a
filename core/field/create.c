/* Making a field, and what can be said of it without sampling. */
#include <stdlib.h>

#include "core/field/fine.h"
#include "core/field/parts.h"
#include "core/foundations/base/random.h"

/* Less than this many bars shows no sky. */
#define THINNEST_SKY 0.001
#define PLAIN_SKY 0x84B0F8

static uint32_t sky_color(uint32_t presets, const planet_world *world,
                          const planet_recipe *recipe) {
    if (!world->climate.stage->seasons)
        return presets;
    return recipe->pressure < THINNEST_SKY        ? 0
           : world->preset->climate.pressure == 0 ? PLAIN_SKY
                                                  : presets;
}

static void fit_paintbox(paintbox *box, const planet_world *world, const planet_recipe *recipe) {
    const ground *land = &world->ground;
    /* A plain ball has no range to take shares of: its strokes are coloured as if it ran -1
     * to 1. */
    bool plain = world->highest - land->lowest < 1e-6F;
    box->has_sea = land->has_sea;
    box->shore = land->has_sea ? 0 : land->lowest - (plain ? 1.0F : 0.0F);
    box->per_altitude = 1 / max_f(world->highest + (plain ? 1.0F : 0.0F) - box->shore, 1e-6F);
    box->per_depth = 1 / min_f(land->lowest, -1e-6F);
    uint64_t random = seed_named(world->seed, "palette");
    palette_spec colors =
        world->preset->palettes[random_next(&random) % world->preset->palette_count];
    colors.atmosphere = sky_color(colors.atmosphere, world, recipe);
    palette_init(&box->palette, &colors, recipe->palette, random);
}

/* The cover learns of slopes from the water stage. Without one, a blend finds its own cliffs. */
static double rock_slope_of(const planet_world *world) {
    const double repose = 35;
    return isnan(world->edition->rock_slope) && !world->water ? repose : world->edition->rock_slope;
}

static planet_field traits_of(const planet_world *world, field_parts *parts,
                              const planet_recipe *recipe) {
    const ground *land = &world->ground;
    const palette_spec *colors = &parts->box.palette.spec;
    return (planet_field){
        .world = world,
        .parts = parts,
        .kernel = world->kernel,
        .seed = world->seed,
        .radius = recipe->radius,
        .relief = recipe->radius * planet_recipe_amplitude(recipe),
        .floor = land->floor,
        .ceiling = world->ceiling,
        .lowest_surface = land->has_sea ? 0 : land->lowest,
        .summit = min_f(world->ceiling, world->highest + 0.08F * (world->highest - land->lowest)),
        .shore = parts->box.shore,
        .uplands = 1 / parts->box.per_altitude,
        .has_ground = colors->barren != PLANET_BIOME_GAS,
        .has_sea = land->has_sea,
        .rough_sites = world->edition->rough_sites,
        .strokes_are_local = !world->edition->strokes_reframe,
        .has_water = land->has_sea && !colors->lava_skin,
        .sea_freezes = colors->ice && !colors->lava_skin,
        .has_cover = world->edition->surface->covers && colors->barren != PLANET_BIOME_GAS,
        .rock_slope = rock_slope_of(world),
        .cheap_spacing = world->water ? world->edition->water->cheap_spacing : 0,
        .river_count = world->water ? world->edition->water->river_count(world->water) : 0,
        .regions = stack_regions(&land->stack)};
}

static void make_room_for_fine_layers(planet_field *self) {
    self->floor = min_f(self->floor, max_f(self->world->ground.floor - fine_reach(self), DEEPEST));
    self->ceiling = max_f(self->ceiling, self->world->ceiling + fine_reach(self));
}

planet_status planet_field_create(const planet_world *world, const planet_recipe *recipe,
                                  planet_field **out) {
    return planet_field_create_with(world, recipe, NULL, out);
}

planet_status field_create_bare(const planet_world *world, const planet_recipe *recipe,
                                planet_scratch *scratch, planet_field **out) {
    *out = NULL;
    if (!world_is_from(world, recipe))
        return PLANET_INVALID;
    const surface_stage *surface = world->edition->surface;
    struct {
        planet_field field;
        field_parts parts;
        max_align_t surface[];
    } *made = calloc(1, sizeof *made + surface->state_bytes);
    if (!made)
        return PLANET_NO_MEMORY;
    fit_paintbox(&made->parts.box, world, recipe);
    made->parts.surface = made->surface;
    if (surface->prepare)
        surface->prepare(made->surface, &made->parts.box, seed_named(world->seed, "surface"),
                         world->kernel);
    clouds_init(&made->parts.clouds, recipe, &world->climate, seed_named(world->seed, "clouds"),
                world->kernel);
    made->field = traits_of(world, &made->parts, recipe);
    make_room_for_fine_layers(&made->field);
    made->field.natural_span = made->field.ceiling - made->field.floor;
    made->parts.scratch = scratch ? scratch : &made->parts.own_scratch;
    planet_status status = workspaces_prepare(made->parts.scratch, world);
    if (status == PLANET_OK)
        *out = &made->field;
    else
        planet_field_free(&made->field);
    return status;
}

void planet_field_free(planet_field *field) {
    if (!field)
        return;
    planet_edits_free(field->parts->own_edits);
    workspaces_release(&field->parts->own_scratch);
    free(field);
}

planet_field field_natural(const planet_field *field) {
    planet_field natural = *field;
    natural.stroke_count = 0;
    natural.month = 0;
    natural.radius = 1;
    natural.relief = field->world->preset->amplitude;
    make_room_for_fine_layers(&natural);
    return natural;
}

planet_field field_lifelike(const planet_field *field) {
    const preset *body = field->world->preset;
    planet_field lifelike = field_natural(field);
    lifelike.relief =
        body->real_radius > 0 ? body->real_relief / body->real_radius : lifelike.relief;
    make_room_for_fine_layers(&lifelike);
    return lifelike;
}

planet_info planet_field_info(const planet_field *field) {
    const planet_world *world = field->world;
    const palette_spec *colors = &field->parts->box.palette.spec;
    /* Clouds clear all but the highest peaks. */
    double cloud_height = max_d(0.85 * world->highest * field->relief, 0) + 0.004 * field->radius;
    planet_info info = {.radius = field->radius,
                        .height_min = field->floor * field->relief,
                        .height_max = field->ceiling * field->relief,
                        .has_sea = world->ground.has_sea,
                        .has_air = colors->atmosphere != 0,
                        .glows = colors->lava_skin && world->ground.has_sea,
                        .cloud_height = cloud_height,
                        .atmosphere_height = 1.25 * cloud_height + 0.02 * field->radius,
                        .cloud_speed = field->parts->clouds.speed};
    float4 sea = ramp_color(&field->parts->box.palette.sea, SHELL_DEPTH);
    float4 air = color_from_hex(colors->atmosphere ? colors->atmosphere : 0xB4BAC4),
           cloud = color_from_hex(colors->clouds ? colors->clouds : 0xFFFFFF);
    for (int channel = 0; channel < 3; channel++) {
        info.sea_color[channel] = (uint8_t)sea[channel];
        info.atmosphere_color[channel] = (uint8_t)air[channel];
        info.cloud_color[channel] = (uint8_t)cloud[channel];
    }
    return info;
}

double field_rise(const planet_field *field, double spacing) {
    const planet_world *world = field->world;
    const water_stage *water = world->water ? world->edition->water : NULL;
    double layers = stack_bounds(&world->ground.stack, spacing).omitted,
           omitted = water ? water->omitted(world->water, spacing, layers) : layers;
    if (water && water->rise)
        omitted = min_d(omitted,
                        water->rise((body_scale){.radius = field->radius, .relief = field->relief},
                                    spacing, layers));
    return min_d(fine_omitted(field, spacing, omitted), (double)field->ceiling - field->floor) *
           field->relief;
}

double planet_field_error(const planet_field *field, double spacing) {
    const planet_world *world = field->world;
    const double rounding = 1e-6;
    double omitted = stack_bounds(&world->ground.stack, field_spacing(field, spacing)).omitted;
    if (world->water)
        omitted =
            world->edition->water->omitted(world->water, field_spacing(field, spacing), omitted);
    omitted = fine_omitted(field, field_spacing(field, spacing), omitted);
    omitted = field_strokes_omit(field, spacing, omitted);
    return (min_d(omitted, (double)field->ceiling - field->floor) + rounding) * field->relief;
}
