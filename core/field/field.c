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
    clouds_init(&field->clouds, recipe, seed_named(world->seed, "clouds"), world->kernel);
    return PLANET_OK;
}

void planet_field_free(planet_field *field) {
    free(field);
}

planet_info planet_field_info(const planet_field *field) {
    const planet_world *world = field->world;
    /* Clouds clear all but the highest peaks. */
    double cloud_height = max_d(0.85 * world->highest * field->relief, 0) + 0.004 * field->radius;
    planet_info info = {.radius = field->radius,
                        .height_min = world->floor * field->relief,
                        .height_max = world->ceiling * field->relief,
                        .has_sea = world->has_sea,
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
    double omitted = stack_bounds(&world->stack, field_spacing(field, spacing)).omitted;
    return (min_d(omitted, (double)world->ceiling - world->floor) + rounding) * field->relief;
}

void field_evaluate(const planet_field *field, const field_query *query,
                    const direction_batch *points, field_values *restrict out) {
    const planet_world *world = field->world;
    stack_evaluate(&world->stack, points, query->spacing, out->height);
    float sea_level = world->sea_level, floor = world->floor, ceiling = world->ceiling;
    float sea = world->has_sea ? 0 : floor, shown = query->water == PLANET_WATER_FLAT ? sea : floor;
    for (size_t i = 0; i < points->count; i++) {
        float height = out->height[i] = clamp_f(out->height[i] - sea_level, floor, ceiling);
        out->depth[i] = max_f(sea - height, 0);
        out->wet[i] = height < sea ? 1 : 0;
        out->elevation[i] = max_f(height, shown);
    }
    if (query->stage >= FIELD_CLIMATE)
        climate_evaluate(&world->climate, points, query->spacing, out->height, out->temperature,
                         out->moisture);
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
