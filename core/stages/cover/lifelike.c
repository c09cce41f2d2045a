#include "core/stages/cover/lifelike.h"

#include "core/stages/cover/biomes.h"
#include "core/stages/cover/colors.h"
#include "core/stages/cover/shares.h"
#include "core/stages/cover/waters.h"
#include "core/stages/cover/winter.h"

/* The user's colours for the climate's biomes hide all but rock and snow. */
static float4 add_users_biomes(const palette *colors, const field_values *values, size_t i,
                               float4 natural) {
    const table_spot at =
        table_locate(colors->table, values->air.summer[i], values->air.moisture[i]);
    float shown = 1 - values->cover[PLANET_COVER_ROCK][i] - values->cover[PLANET_COVER_SNOW][i];
    float4 color = natural;
    for (int corner = 0; corner < 4; corner++) {
        planet_color users =
            colors->users_biomes[colors->table->cells[at.row + corner / 2][at.column + corner % 2]
                                     .biome];
        if (users)
            color += (color_from_hex(users) - natural) * (table_weight(at, corner) * shown);
    }
    return color;
}

/* What the recipe's palette and layers have to say of the land. */
static void follow_recipe(const paintbox *box, size_t count, const field_values *values,
                          rgb_batch *land) {
    const palette *colors = &box->palette;
    bool named = false;
    for (int biome = 0; biome < PLANET_BIOME_COUNT; biome++)
        named |= colors->users_biomes[biome] != colors->chosen[biome];
    if (!named && !colors->users_land && !(values->ground.marked >> MARK_SHADE & 1))
        return;
    for (size_t i = 0; i < count; i++) {
        float4 color = rgb_at(land, i);
        if (colors->users_land)
            color = ramp_color(&colors->land, saturate((values->ground.height[i] - box->shore) *
                                                       box->per_altitude));
        else if (named)
            color = add_users_biomes(colors, values, i, color);
        rgb_set(land, i, palette_shade(&colors->spec, values->ground.marks[MARK_SHADE][i], color));
    }
}

static void add_winter(const habitat *place, const patches *noise, size_t count,
                       field_values *values, rgb_batch *land) {
    float white[BATCH];
    winter_snow(place, noise, count, values, white);
    for (size_t i = 0; i < count; i++)
        rgb_set(land, i, mix4(rgb_at(land, i), color_from_hex(FRESH_SNOW), white[i]));
}

static bool is_all_sea(const water_values *water, size_t count) {
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all &= water->kind[i] == WATER_SEA;
    return all;
}

static void paint_in_patches(const paint_job *job, field_values *values, rgb_batch *colors) {
    size_t count = job->points->count;
    patches noise;
    patches_evaluate(job->state, job->points, job->spacing, &noise);
    if (!is_all_sea(&values->water, count)) {
        habitat place;
        habitat_survey(job, values, &place);
        shares_of_land(&place, &noise, count, values);
        colors_of_land(&place, &noise, count, values, colors);
        follow_recipe(job->box, count, values, colors);
        if (job->dated && !job->box->palette.users_land)
            add_winter(&place, &noise, count, values, colors);
        biomes_of_land(job->box->palette.table, &place, count, values);
    }
    waters_paint(job, &noise, values, colors);
}

static inline uint32_t channel_byte(float value) {
    return (uint32_t)clamp_i((int)(value + 0.5F), 0, 255);
}

static void store_colors(const paint_job *job, const rgb_batch *restrict colors,
                         field_values *restrict values) {
    size_t count = job->points->count;
    for (size_t i = 0; i < count; i++) {
        uint32_t packed = channel_byte(colors->red[i]) | channel_byte(colors->green[i]) << 8 |
                          channel_byte(colors->blue[i]) << 16 | 0xFF000000U;
        memcpy(values->color[i], &packed, sizeof packed);
    }
    const planet_color *chosen = job->box->palette.chosen;
    planet_color any = 0;
    for (int biome = 0; biome < PLANET_BIOME_COUNT; biome++)
        any |= chosen[biome];
    for (size_t i = 0; any && i < count; i++) {
        bool drained = values->water.kind[i] == WATER_SEA && job->water != PLANET_WATER_FLAT;
        if (chosen[values->biome[i]] && !drained)
            color_to_bytes(color_from_hex(chosen[values->biome[i]]), values->color[i]);
    }
}
BUILD_WIDE(store_colors,
           (const paint_job *job, const rgb_batch *restrict colors, field_values *restrict values),
           (job, colors, values))

void lifelike_paint(const paint_job *job, field_values *values) {
    rgb_batch colors;
    (waters_are_open(job, values) ? waters_paint_open : paint_in_patches)(job, values, &colors);
    biomes_of_water(job->points->count, values);
    memset(values->glow, 0, sizeof values->glow);
    WIDE(job->kernel, store_colors)(job, &colors, values);
}

void lifelike_paint_shell(const paint_job *job, field_values *values) {
    patches noise;
    patches_evaluate(job->state, job->points, job->spacing, &noise);
    waters_paint_shell(job, &noise, values);
}
