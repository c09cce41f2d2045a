/* Making a field, and what can be said of it without sampling. */
#include <stdlib.h>

#include "core/field/field.h"
#include "core/field/validate.h"
#include "core/foundations/base/random.h"

static planet_status add_strokes(planet_field *self, const planet_recipe *recipe) {
    if (recipe->stroke_count == 0)
        return PLANET_OK;
    planet_status status =
        strokes_init(&self->strokes, recipe, planet_recipe_amplitude(recipe),
                     seed_named(self->world->seed, "strokes"), self->world->kernel);
    if (status == PLANET_OK)
        field_settle_strokes(self);
    return status;
}

planet_status planet_field_create(const planet_world *world, const planet_recipe *recipe,
                                  planet_field **out) {
    *out = NULL;
    if (!recipe_is_valid(recipe))
        return PLANET_INVALID;
    planet_field *field = calloc(1, sizeof *field);
    if (!field)
        return PLANET_NO_MEMORY;
    const ground *land = &world->ground;
    field->world = world;
    field->radius = recipe->radius;
    field->relief = recipe->radius * planet_recipe_amplitude(recipe);
    field->river_count = world->water ? world->edition->water->river_count(world->water) : 0;
    field->floor = land->floor;
    field->ceiling = land->ceiling;
    /* A plain ball has no range to take shares of: its strokes are coloured as if it ran -1 to 1.
     */
    bool plain = land->highest - land->lowest < 1e-6F;
    field->box.has_sea = land->has_sea;
    field->box.shore = land->has_sea ? 0 : land->lowest - (plain ? 1.0F : 0.0F);
    field->box.per_altitude =
        1 / max_f(land->highest + (plain ? 1.0F : 0.0F) - field->box.shore, 1e-6F);
    field->box.per_depth = 1 / min_f(land->lowest, -1e-6F);
    uint64_t random = seed_named(world->seed, "palette");
    const palette_spec *colors =
        &world->preset->palettes[random_next(&random) % world->preset->palette_count];
    palette_init(&field->box.palette, colors, recipe->palette, random);
    clouds_init(&field->clouds, recipe, &world->climate, seed_named(world->seed, "clouds"),
                world->kernel);
    planet_status status = add_strokes(field, recipe);
    if (status == PLANET_OK)
        *out = field;
    else
        planet_field_free(field);
    return status;
}

void planet_field_free(planet_field *field) {
    if (field)
        stamp_set_release(&field->strokes.set);
    free(field);
}

planet_info planet_field_info(const planet_field *field) {
    const planet_world *world = field->world;
    const palette_spec *colors = &field->box.palette.spec;
    /* Clouds clear all but the highest peaks. */
    double cloud_height =
        max_d(0.85 * world->ground.highest * field->relief, 0) + 0.004 * field->radius;
    planet_info info = {.radius = field->radius,
                        .height_min = field->floor * field->relief,
                        .height_max = field->ceiling * field->relief,
                        .has_sea = world->ground.has_sea,
                        .has_air = colors->atmosphere != 0,
                        .glows = colors->lava_skin && world->ground.has_sea,
                        .cloud_height = cloud_height,
                        .atmosphere_height = 1.25 * cloud_height + 0.02 * field->radius,
                        .cloud_speed = field->clouds.speed};
    float4 sea = ramp_color(&field->box.palette.sea, SHELL_DEPTH);
    float4 air = color_from_hex(colors->atmosphere ? colors->atmosphere : 0xB4BAC4),
           cloud = color_from_hex(colors->clouds ? colors->clouds : 0xFFFFFF);
    for (int channel = 0; channel < 3; channel++) {
        info.sea_color[channel] = (uint8_t)sea[channel];
        info.atmosphere_color[channel] = (uint8_t)air[channel];
        info.cloud_color[channel] = (uint8_t)cloud[channel];
    }
    return info;
}

double planet_field_error(const planet_field *field, double spacing) {
    const planet_world *world = field->world;
    const double rounding = 1e-6;
    double omitted = stack_bounds(&world->ground.stack, field_spacing(field, spacing)).omitted;
    if (world->water)
        omitted =
            world->edition->water->omitted(world->water, field_spacing(field, spacing), omitted);
    for (const stamp *each = field->strokes.set.stamps;
         each && each < field->strokes.set.stamps + field->strokes.set.count; each++)
        omitted +=
            stamp_is_whole(each, field_spacing(field, spacing)) ? 0 : 2 * fabsf(each->height);
    return (min_d(omitted, (double)field->ceiling - field->floor) + rounding) * field->relief;
}
