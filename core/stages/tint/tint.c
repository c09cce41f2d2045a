/* Colours water, ice and lava, and lays them over the land. */
#include "core/stages/tint/tint.h"

#include "core/stages/tint/land.h"

static float depth_share(const paintbox *box, float height) {
    return saturate(height * box->per_depth);
}

/* Away from the shore, lava cools to plates with bright cracks between them. */
static float4 add_lava_skin(const paintbox *box, float4 molten, field_values *values, size_t i) {
    float offshore = smoothstep(0.005F, 0.16F, depth_share(box, values->ground.height[i]));
    float skin = offshore * smoothstep(0, 0.11F, fabsf(values->air.mottle[i])) * 0.92F;
    values->biome[i] = values->water.kind[i] == WATER_NONE ? values->biome[i] : PLANET_BIOME_LAVA;
    values->glow[i] = values->water.wet[i] * (1 - skin);
    return mix4(molten, color_from_hex(box->palette.spec.lava_skin), skin);
}

/* Open water, or its ice. Sets the gloss. */
static inline float4 water_color(const paintbox *box, float4 open, field_values *values, size_t i) {
    const palette_spec *spec = &box->palette.spec;
    if (spec->lava_skin)
        return add_lava_skin(box, open, values, i);
    float warmth = values->air.summer[i] + 9 * values->air.mottle[i];
    float frozen = spec->ice && warmth < -1.2F ? smoothstep(-1.2F, -2.6F, warmth) : 0;
    values->gloss[i] = values->water.wet[i] * (1 - frozen);
    if (frozen == 0)
        return open;
    if (frozen > 0.5F && values->biome[i] == PLANET_BIOME_OCEAN)
        values->biome[i] = PLANET_BIOME_SEA_ICE;
    if (box->palette.users_sea)
        return open;
    float thick = smoothstep(0, -14, values->air.summer[i] + 22 * values->air.mottle[i]);
    return mix4(open, color_from_hex(spec->ice), frozen * (0.8F + 0.2F * thick));
}

static float4 inland_color(const paintbox *box, planet_water water, float4 color,
                           field_values *values, size_t i) {
    const palette *colors = &box->palette;
    water_kind kind = values->water.kind[i];
    if (kind != WATER_NONE)
        values->biome[i] = kind == WATER_LAKE ? PLANET_BIOME_LAKE : PLANET_BIOME_RIVER;
    if (values->water.wet[i] == 0)
        return color;
    if (water == PLANET_WATER_NONE)
        return mix4(color, ramp_color(&colors->sea_floor, 0.05F), values->water.wet[i]);
    /* A river takes on the sea's colour as it comes down to its level. */
    float4 fresh = colors->spec.fresh_water ? color_from_hex(colors->spec.fresh_water)
                                            : ramp_color(&colors->sea, 0.04F);
    if (kind == WATER_RIVER)
        fresh = mix4(
            ramp_color(&colors->sea, depth_share(box, min_f(values->ground.height[i], -0.001F))),
            fresh, saturate(values->water.level[i] / 0.002F));
    return mix4(color, water_color(box, fresh, values, i), values->water.wet[i]);
}

static float4 sea_color(const paintbox *box, planet_water water, float depth, field_values *values,
                        size_t i) {
    values->biome[i] = PLANET_BIOME_OCEAN;
    float4 color = water_color(box, ramp_color(&box->palette.sea, depth), values, i);
    if (water == PLANET_WATER_FLAT)
        return color;
    values->gloss[i] = values->glow[i] = 0;
    return ramp_color(&box->palette.sea_floor, depth);
}

static void paint(const paint_job *job, field_values *restrict values) {
    const paintbox *box = job->box;
    planet_water water = job->water;
    size_t count = job->points->count;
    if (land_paint_plainly(box, count, values))
        return;
    float4 land[BATCH];
    float depths[BATCH];
    land_paint(box, count, values, land);
    for (size_t i = 0; i < count; i++) {
        values->gloss[i] = values->glow[i] = 0;
        depths[i] = depth_share(box, values->ground.height[i]);
    }
    for (size_t i = 0; i < count; i++) {
        bool at_sea = values->water.kind[i] == WATER_SEA;
        float4 color = at_sea ? sea_color(box, water, depths[i], values, i)
                              : inland_color(box, water, land[i], values, i);
        planet_color chosen = box->palette.chosen[values->biome[i]];
        if (chosen && (water == PLANET_WATER_FLAT || !at_sea))
            color = color_from_hex(chosen);
        color_to_bytes(color, values->color[i]);
    }
}

static void paint_shell(const paint_job *job, field_values *values) {
    const paintbox *box = job->box;
    size_t count = job->points->count;
    float4 open = ramp_color(&box->palette.sea, SHELL_DEPTH);
    for (size_t i = 0; i < count; i++) {
        values->water.wet[i] = 1;
        values->biome[i] = PLANET_BIOME_OCEAN;
        color_to_bytes(water_color(box, open, values, i), values->color[i]);
        values->color[i][3] = unit_to_byte(mix(1, 0.8F, values->gloss[i]));
    }
}

const surface_stage tinted_surface = {.paint = paint, .paint_shell = paint_shell};
