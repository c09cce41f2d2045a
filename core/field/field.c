#include "core/field/field.h"

#include <stdlib.h>

#include "core/base/random.h"

planet_status planet_field_create(const planet_world *world, const planet_recipe *recipe,
                                  planet_field **out) {
    *out = NULL;
    if (!recipe_is_valid(recipe))
        return PLANET_INVALID;
    planet_field *field = *out = malloc(sizeof *field);
    if (!field)
        return PLANET_NO_MEMORY;
    field->world = world;
    field->radius = recipe->radius;
    field->relief = recipe->radius * recipe->amplitude;
    palette_init(&field->palette, &world->preset->palette);
    clouds_init(&field->clouds, recipe, &world->climate, seed_named(world->seed, "clouds"),
                world->kernel);
    return PLANET_OK;
}

void planet_field_free(planet_field *field) {
    free(field);
}

planet_info planet_field_info(const planet_field *field) {
    const planet_world *world = field->world;
    /* Clouds clear all but the highest peaks. */
    double cloud_height =
        max_d(0.85 * world->ground.highest * field->relief, 0) + 0.004 * field->radius;
    planet_info info = {.radius = field->radius,
                        .height_min = world->ground.floor * field->relief,
                        .height_max = world->ground.ceiling * field->relief,
                        .has_sea = world->ground.has_sea,
                        .cloud_height = cloud_height,
                        .atmosphere_height = 1.25 * cloud_height + 0.02 * field->radius,
                        .cloud_speed = field->clouds.speed};
    float4 sea = ramp_color(&field->palette.sea, 0.25F);
    float4 air = color_from_hex(world->preset->atmosphere_color);
    for (int channel = 0; channel < 3; channel++) {
        info.sea_color[channel] = (uint8_t)sea[channel];
        info.atmosphere_color[channel] = (uint8_t)air[channel];
    }
    return info;
}

double planet_field_error(const planet_field *field, double spacing) {
    const planet_world *world = field->world;
    const double rounding = 1e-6;
    double omitted = stack_bounds(&world->ground.stack, field_spacing(field, spacing)).omitted;
    omitted *= world->waterways.stretch_count ? CARVE_GAIN : 1;
    return (min_d(omitted, (double)world->ground.ceiling - world->ground.floor) + rounding) *
           field->relief;
}

static void add_water(const planet_world *world, const field_query *query,
                      const direction_batch *points, field_values *restrict out) {
    water_values *water = &out->water;
    memset(water, 0, sizeof *water);
    waterways_carve(&world->waterways, points, query->spacing, out->ground.height, water);
    float floor = world->ground.floor, sea = world->ground.has_sea ? 0 : floor;
    float shown_sea = query->water == PLANET_WATER_FLAT ? 1 : 0,
          shown_inland = query->water != PLANET_WATER_NONE ? 1 : 0;
    for (size_t i = 0; i < points->count; i++) {
        float height = out->ground.height[i] = max_f(out->ground.height[i], floor);
        /* A river at sea level is an arm of the sea. */
        bool inland = water->kind[i] != WATER_NONE && water->level[i] > 1e-6F,
             at_sea = !inland && height < sea;
        float level = inland ? water->level[i] : sea;
        water->kind[i] = at_sea ? WATER_SEA : inland ? water->kind[i] : WATER_NONE;
        water->wet[i] = at_sea ? 1 : water->wet[i];
        out->depth[i] = max_f(level - height, 0);
        out->elevation[i] = (inland ? shown_inland : shown_sea) > 0 ? max_f(height, level) : height;
    }
}

void field_evaluate(const planet_field *field, const field_query *query,
                    const direction_batch *points, field_values *restrict out) {
    const planet_world *world = field->world;
    ground_evaluate(&world->ground, points, query->spacing, &out->ground);
    add_water(world, query, points, out);
    if (query->stage >= FIELD_CLIMATE)
        climate_evaluate(&world->climate, points, query->spacing, out->ground.height, &out->air);
    if (query->stage >= FIELD_COLOR)
        surface_paint(field, query->water, points->count, out);
}

void field_clouds(const planet_field *field, const direction_batch *points, double spacing,
                  double time, float *opacity) {
    clouds_evaluate(&field->clouds, points, spacing, time, opacity);
}

void field_normals(const planet_field *field, const field_query *query,
                   const direction_batch *points, vec3 *normals) {
    const field_query shape = {query->spacing, query->water, FIELD_SHAPE};
    /* Closer than this, the rounding of heights would show in the slope. */
    double reach = clamp_d(query->spacing, 4 * FINEST_SPACING, 0.5);
    vec3 across[2][BATCH] = {0};
    for (int side = 0; side < 4; side++) {
        int northward = side / 2;
        double sign = side % 2 ? 1 : -1;
        direction_batch probes;
        field_values values;
        for (size_t i = 0; i < points->count; i++) {
            vec3 up = batch_get(points, i), east = vec_east(up);
            batch_set(&probes, i,
                      vec_step(up, northward ? vec_cross(up, east) : east, sign * reach));
        }
        batch_seal(&probes, points->count);
        batch_normalize(&probes);
        field_evaluate(field, &shape, &probes, &values);
        for (size_t i = 0; i < points->count; i++)
            across[northward][i] =
                vec_step(across[northward][i],
                         field_position(field, batch_get(&probes, i), values.elevation[i]), sign);
    }
    for (size_t i = 0; i < points->count; i++)
        normals[i] = vec_unit(vec_cross(across[0][i], across[1][i]));
}
