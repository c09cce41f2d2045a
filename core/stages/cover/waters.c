/* Water has its deep colour, shows its bed in the shallows, and freezes in patches. */
#include "core/stages/cover/waters.h"

#include "core/stages/cover/biomes.h"

/* Metres of sea that hide its bed. */
#define BED_SEEN 60

/* Metres of water, at which `shallowness` is a quarter. */
#define SANDY_DEPTH 300     /* for the bed's sand */
#define COLD_SEA_CLARITY 12 /* for its colour, like the next two */
#define WARM_SEA_CLARITY 24
#define FRESH_CLARITY 25
#define WEEDLESS_DEPTH 1.5F /* for the ground that is clear of weed */
#define WADING_DEPTH 0.6F   /* for the pale edge */

/* Degrees over the ice line that leave no patch of ice, and under it that make the ice white. */
#define THAWED 4.0F
#define WHITE_ICE 4

/* Celsius. */
static const threshold warm_year = {8, 25}, silty_summer = {12, 32}, glacial_summer = {9, 3};
static const threshold glacial_height = {300, 1200}; /* metres */

/* The share of the water that floes cover, and how white they are. */
typedef struct ice {
    float share[BATCH], white[BATCH];
} ice;

static void freeze(const patches *restrict noise, size_t count, const climate_values *restrict air,
                   ice *restrict out) {
    for (size_t i = 0; i < count; i++) {
        float cold = ICE_LINE - air->chill[i];
        out->share[i] =
            ramp_up(-THAWED, 1 - THAWED, cold) *
            share_above(cold, patch_noise(noise, i, 0, 0.5F, 0.3F, 0.25F, 0.15F, 0.02F), 0.03F);
        out->white[i] =
            0.84F + 0.16F * share_above(cold - WHITE_ICE,
                                        patch_noise(noise, i, 1, 2.5F, 2, 2, 1.5F, 0.7F), 2);
    }
}
BUILD_WIDE(freeze,
           (const patches *restrict noise, size_t count, const climate_values *restrict air,
            ice *restrict out),
           (noise, count, air, out))

static float4 under_ice(const palette *colors, float4 open, const ice *floes, size_t i) {
    return colors->users_sea
               ? open
               : mix4(open, color_from_hex(colors->spec.ice), floes->share[i] * floes->white[i]);
}

/* 1 at the water's edge, and a quarter at a depth of `metres`. */
static float shallowness(float depth, float metres) {
    float clear = metres / (metres + depth * TRUE_RELIEF);
    return clear * clear;
}

static float depth_share(const paintbox *box, const field_values *values, size_t i) {
    return saturate(values->ground.height[i] * box->per_depth);
}

/* Shallows show their bed: sand, with patches of weed or reef. Warm water is the clearer. */
static float4 sea_color(const paintbox *box, const patches *noise, const field_values *values,
                        size_t i) {
    float4 deep = ramp_color(&box->palette.sea, depth_share(box, values, i));
    float depth = values->depth[i];
    if (box->palette.users_sea || depth * TRUE_RELIEF > BED_SEEN)
        return deep;
    float warm = ramp_past(warm_year, values->air.mean[i]);
    float weed = share_above(0.3F - 2.2F * shallowness(depth, WEEDLESS_DEPTH),
                             patch_noise(noise, i, 2, 0.3F, 0.45F, 0.6F, 0.5F, 0.15F), 0.15F);
    float4 bed = mix4(mix4(color_from_hex(0x4C7C78), color_from_hex(0x5CB8B0), warm),
                      color_from_hex(0x28585C), 0.6F * weed);
    bed = mix4(bed, mix4(color_from_hex(0x8C9480), color_from_hex(0xC4CCA4), warm),
               0.7F * shallowness(depth, WADING_DEPTH));
    return mix4(deep, bed,
                shallowness(depth, mix(COLD_SEA_CLARITY, WARM_SEA_CLARITY, warm)) *
                    ramp_up(BED_SEEN, 0, depth * TRUE_RELIEF));
}

/* Deep water is clear. Rivers carry silt where it is hot, and ground rock below the snow. */
static float4 fresh_color(const paintbox *box, const patches *noise, const field_values *values,
                          size_t i) {
    const palette *colors = &box->palette;
    if (colors->users_sea)
        return ramp_color(&colors->sea, 0.04F);
    float summer = values->air.summer[i],
          above = (values->ground.height[i] + values->depth[i]) * TRUE_RELIEF;
    float silt = smooth_past(silty_summer, summer + patch_noise(noise, i, 2, 6, 0, 0, 0, 0).mean);
    float4 stirred = mix4(mix4(color_from_hex(0x2E5460), color_from_hex(0x5C7866), silt),
                          color_from_hex(0x4A8C9C),
                          smooth_past(glacial_summer, summer) * smooth_past(glacial_height, above));
    float4 fresh = mix4(color_from_hex(colors->spec.fresh_water), stirred,
                        shallowness(values->depth[i], FRESH_CLARITY));
    if (!box->has_sea)
        return fresh;
    /* A river takes on the sea's colour in the last metre of its fall. */
    return above < 1 ? mix4(sea_color(box, noise, values, i), fresh, saturate(above)) : fresh;
}

/* Sand in the shallows and mud further down, under any ice. */
static void cover_bed(field_values *values, size_t i, float frozen) {
    float sandy = shallowness(values->depth[i], SANDY_DEPTH);
    for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
        values->cover[kind][i] = 0;
    values->cover[PLANET_COVER_SNOW][i] = frozen;
    values->cover[PLANET_COVER_SAND][i] = (1 - frozen) * sandy;
    values->cover[PLANET_COVER_SOIL][i] = (1 - frozen) * (1 - sandy);
}

bool waters_are_open(const paint_job *job, const field_values *values) {
    int open = job->water == PLANET_WATER_FLAT;
    for (size_t i = 0; i < job->points->count; i++)
        open &= (values->water.kind[i] == WATER_SEA) & (values->depth[i] * TRUE_RELIEF > BED_SEEN) &
                (ICE_LINE - values->air.chill[i] < -THAWED);
    return open;
}

void waters_paint_open(const paint_job *job, field_values *restrict values,
                       rgb_batch *restrict colors) {
    size_t count = job->points->count;
    memset(values->cover, 0, sizeof values->cover);
    for (size_t i = 0; i < count; i++) {
        float sandy = shallowness(values->depth[i], SANDY_DEPTH);
        values->gloss[i] = 1;
        values->cover[PLANET_COVER_SAND][i] = sandy;
        values->cover[PLANET_COVER_SOIL][i] = 1 - sandy;
    }
    for (size_t i = 0; i < count; i++)
        rgb_set(colors, i, ramp_color(&job->box->palette.sea, depth_share(job->box, values, i)));
}

void waters_paint(const paint_job *job, const patches *noise, field_values *values,
                  rgb_batch *colors) {
    const paintbox *box = job->box;
    ice floes;
    WIDE(job->kernel, freeze)(noise, job->points->count, &values->air, &floes);
    for (size_t i = 0; i < job->points->count; i++) {
        water_kind kind = values->water.kind[i];
        float wet = values->water.wet[i];
        bool at_sea = kind == WATER_SEA,
             shown = at_sea ? job->water == PLANET_WATER_FLAT : job->water != PLANET_WATER_NONE;
        values->gloss[i] = shown ? wet * (1 - floes.share[i]) : 0;
        if (kind != WATER_NONE)
            cover_bed(values, i, shown ? floes.share[i] : 0);
        if (wet == 0)
            continue;
        float4 color =
            !shown
                ? ramp_color(&box->palette.sea_floor, at_sea ? depth_share(box, values, i) : 0.05F)
                : under_ice(&box->palette,
                            (at_sea ? sea_color : fresh_color)(box, noise, values, i), &floes, i);
        rgb_set(colors, i, at_sea ? color : mix4(rgb_at(colors, i), color, wet));
    }
}

void waters_paint_shell(const paint_job *job, const patches *noise, field_values *values) {
    const palette *colors = &job->box->palette;
    ice floes;
    WIDE(job->kernel, freeze)(noise, job->points->count, &values->air, &floes);
    for (size_t i = 0; i < job->points->count; i++) {
        color_to_bytes(under_ice(colors, ramp_color(&colors->sea, SHELL_DEPTH), &floes, i),
                       values->color[i]);
        values->color[i][3] = unit_to_byte(mix(0.8F, 1, floes.share[i]));
    }
}
