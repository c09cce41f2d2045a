/* Each kind of cover has a colour that follows the climate and the bedrock. The land's is their sum
 * by share. */
#include "core/stages/cover/colors.h"

#include "core/stages/cover/winter.h"

/* Celsius: of the summer, of the year's mean, and of the month's chill. */
static const threshold hot_summer = {6, 23}, meadow_summer = {5, 13}, reed_summer = {9, 19};
static const threshold tropical_year = {15, 25};
static const threshold grass_browns = {6, 0}, needles_darken = {2, -6};

/* Degrees by which the month is colder than its chill, which lags it. */
static const threshold autumn = {0, 1.5F};

/* The year's mean Celsius for broad leaves, and the degrees that a stream's bank or a sunny slope
 * counts for. */
#define BROADLEAF_LINE 6.5F
#define SHELTER 5

/* Degrees of snow_margin, under which old ice shows. */
#define OLD_ICE_MARGIN 1.2F

/* Metres: the thicknesses of the rock's beds. */
#define THICK_BED 170
#define MIDDLE_BED 27
#define THIN_BED 4.3F

/* What the kinds of cover have in common at each point. All run from 0 to 1 but `beds`. */
typedef struct tones {
    float dry[BATCH], hot[BATCH];
    float red[BATCH];  /* iron in the rock */
    float dark[BATCH]; /* basalt and slate, rather than limestone and granite */
    float beds[BATCH]; /* -1 to 1: the shade of the layer of rock at this height */
} tones;

/* From -1 to 1 and back in each whole number. */
static inline float wave(float turns) {
    float part = turns - (float)(int)turns;
    return 4 * fabsf(fabsf(part) - 0.5F) - 1;
}

/* Beds of about this thickness, which fade once a sample spans several. */
static inline float bedding(float height, float blur, float thickness) {
    float at = height * (1 / thickness);
    return (2 * ramp_up(-0.6F, 0.6F, wave(0.5F * at) + wave(0.19F * at)) - 1) *
           ramp_up(0.7F * thickness, 0.15F * thickness, blur);
}

static void find_tones(const habitat *restrict place, const patches *restrict noise, size_t count,
                       const field_values *restrict values, tones *restrict out) {
    for (size_t i = 0; i < count; i++) {
        out->dry[i] = ramp_up(0.6F, 0.12F, values->air.moisture[i]);
        out->hot[i] = ramp_past(hot_summer, values->air.summer[i]);
        float height = values->ground.height[i] * TRUE_RELIEF +
                       patch_noise(noise, i, 2, 260, 45, 7, 1, 0).mean,
              blur = place->relief[i];
        float thick = bedding(height, blur, THICK_BED);
        out->beds[i] = 0.45F * thick + 0.35F * bedding(height, blur, MIDDLE_BED) +
                       0.2F * bedding(height, blur, THIN_BED);
        out->red[i] = out->hot[i] *
                      share_above(0.3F * out->beds[i] - 0.7F,
                                  patch_noise(noise, i, 1, 0.9F, 0.35F, 0.15F, 0.06F, 0), 0.55F);
        out->dark[i] = share_above(-0.25F * thick,
                                   patch_noise(noise, i, 8, 0.7F, 0.55F, 0.35F, 0.2F, 0), 0.45F);
    }
}

static void add_stone(const tones *restrict tone, const habitat *restrict place,
                      const patches *restrict noise, size_t count,
                      const field_values *restrict values, rgb_batch *restrict sum) {
    for (size_t i = 0; i < count; i++) {
        float dry = tone->dry[i], hot = tone->hot[i], dark = tone->dark[i], red = tone->red[i];
        rgb rock = rgb_mix(rgb_mix(hex(0x84827E), hex(0x565655), dark),
                           rgb_mix(hex(0xB0946C), hex(0x705A48), dark), dry * (0.5F + 0.5F * hot));
        rock = rgb_mix(rock, hex(0x9C5C3C), 0.85F * red * dry);
        rgb soil = rgb_mix(rgb_mix(hex(0x70654E), hex(0xA69A80), dry),
                           rgb_mix(hex(0x8A7048), hex(0xDEBF8C), dry), hot);
        soil = rgb_mix(rgb_mix(soil, hex(0xC48650), 0.75F * red), rock,
                       0.3F * dark * (1 - place->floor[i]));
        float grain = 1 + 0.3F * place->hollow[i] +
                      patch_noise(noise, i, 3, 0.05F, 0.04F, 0.04F, 0.055F, 0.06F).mean;
        float bedded = tone->beds[i] * (0.07F + 0.13F * dry);
        rgb_add(sum, i, rock, values->cover[PLANET_COVER_ROCK][i] * (0.92F * grain + bedded));
        rgb_add(sum, i, rgb_mix(rock, soil, 0.3F + 0.15F * dry),
                values->cover[PLANET_COVER_SCREE][i] *
                    (0.3F + 0.73F * grain + 0.5F * bedded - 0.22F * place->varnish[i] -
                     0.1F * place->gravel[i]));
        rgb_add(sum, i, rgb_mix(soil, hex(0xECE8E0), place->salt[i]),
                values->cover[PLANET_COVER_SOIL][i] *
                    (1 + (0.6F * (grain - 1) + 0.25F * bedded) * (1 - 0.6F * place->salt[i])));
    }
}

static void add_sand(const tones *restrict tone, const patches *restrict noise, size_t count,
                     const field_values *restrict values, rgb_batch *restrict sum) {
    for (size_t i = 0; i < count; i++) {
        float light = patch_noise(noise, i, 2, 0.015F, 0.015F, 0.012F, 0.01F, 0.008F).mean;
        rgb sand = rgb_mix(rgb_mix(hex(0xA8A08E), hex(0xE0C696), tone->hot[i]), hex(0xD8A264),
                           tone->red[i] * tone->dry[i]);
        rgb_add(sum, i, sand, values->cover[PLANET_COVER_SAND][i] * (1 + light));
    }
}

static void add_snow(const patches *restrict noise, size_t count,
                     const field_values *restrict values, rgb_batch *restrict sum) {
    for (size_t i = 0; i < count; i++) {
        /* At its edge an ice cap melts, and shows old, blue ice. */
        float old = share_above(OLD_ICE_MARGIN - snow_margin(&values->air, i),
                                patch_noise(noise, i, 4, 1, 1.2F, 1.2F, 0.8F, 0.2F), 1);
        rgb_add(sum, i, rgb_mix(hex(FRESH_SNOW), hex(0xD4E0EA), 0.8F * old),
                values->cover[PLANET_COVER_SNOW][i] *
                    (1 + patch_noise(noise, i, 2, 0.005F, 0.005F, 0.005F, 0.004F, 0.003F).mean));
    }
}

static void add_grass(const habitat *restrict place, const patches *restrict noise, size_t count,
                      const field_values *restrict values, rgb_batch *restrict sum) {
    for (size_t i = 0; i < count; i++) {
        float mild = ramp_past(meadow_summer, values->air.summer[i]),
              hot = ramp_past(tropical_year, values->air.mean[i]);
        float season =
            0.4F * values->air.lush[i] -
            0.6F * dormant(&values->air, i) * ramp_past(grass_browns, values->air.chill[i]);
        float lush =
            share_above(place->wet[i] + season + 0.6F * place->watered[i] - 0.5F - 0.1F * hot,
                        patch_noise(noise, i, 0, 0.06F, 0.05F, 0.045F, 0.04F, 0.025F), 0.14F);
        rgb tundra = rgb_mix(hex(0x948C6C), hex(0x687448), lush);
        rgb meadow = rgb_mix(rgb_mix(hex(0xA49656), hex(0xB29650), hot), hex(0x5E7E34), lush);
        /* Heath where it is cold, and scrub or old burns where it is not. */
        float scrub =
            share_above(min_f(place->steep[i], 0.4F) - 0.55F - place->floor[i] * place->wet[i] +
                            1.5F * ramp_up(0.4F, 0.2F, place->wet[i]),
                        patch_noise(noise, i, 7, 0.25F, 0.45F, 0.55F, 0.45F, 0.35F), 0.2F);
        rgb dull = rgb_mix(hex(0x524C36), rgb_mix(hex(0x626444), hex(0x4C6432), lush), mild);
        float light = 1 + patch_noise(noise, i, 5, 0.065F, 0.04F, 0.025F, 0.025F, 0.035F).mean;
        rgb_add(sum, i, rgb_mix(rgb_mix(tundra, meadow, mild), dull, 0.68F * scrub),
                values->cover[PLANET_COVER_GRASS][i] * light);
    }
}

static void add_marsh(const patches *restrict noise, size_t count,
                      const field_values *restrict values, rgb_batch *restrict sum) {
    for (size_t i = 0; i < count; i++) {
        float light = 1 + patch_noise(noise, i, 5, 0.05F, 0.04F, 0.05F, 0.06F, 0.06F).mean;
        /* A marsh is reeds or moss, with dark pools. */
        float pools =
            share_above(-0.9F, patch_noise(noise, i, 8, 0, 0.2F, 0.4F, 0.75F, 0.4F), 0.06F);
        rgb reeds =
            rgb_mix(hex(0x6E6A3E), hex(0x55703A), ramp_past(reed_summer, values->air.summer[i]));
        rgb_add(sum, i, rgb_mix(reeds, hex(0x2C403C), 0.85F * pools),
                values->cover[PLANET_COVER_MARSH][i] * light);
    }
}

/* Broad leaves turn as the year cools, and fall in the cold or in a drought. */
static inline rgb in_season(rgb leaves, float broadleaf, float wet, const climate_values *air,
                            size_t i) {
    float resting = dormant(air, i),
          cooling = ramp_past(autumn, air->chill[i] - air->temperature[i]);
    float parched = ramp_up(-0.25F, -0.7F, air->lush[i]) * ramp_up(0.95F, 0.6F, wet);
    rgb fallen = rgb_mix(hex(0x5A5040), hex(0x9A6428), cooling * ramp_up(1, 0.6F, resting));
    /* Needles darken. */
    leaves =
        rgb_mix(leaves, hex(0x262C28), 0.7F * resting * ramp_past(needles_darken, air->chill[i]));
    return rgb_mix(rgb_mix(leaves, hex(0x6A6438), 0.7F * parched), fallen,
                   0.85F * broadleaf * unit_clamp(1.6F * resting));
}

static void add_forest(const habitat *restrict place, const patches *restrict noise, size_t count,
                       const field_values *restrict values, rgb_batch *restrict sum) {
    for (size_t i = 0; i < count; i++) {
        float warmth = values->air.mean[i];
        float broadleaf = share_above(warmth - BROADLEAF_LINE + SHELTER * place->watered[i] -
                                          SHELTER * place->shady[i],
                                      patch_noise(noise, i, 5, 1.2F, 2, 2.8F, 2, 1.8F), 0.8F);
        rgb leaves = rgb_mix(
            hex(0x223C28), rgb_mix(hex(0x335626), hex(0x224A1E), ramp_past(tropical_year, warmth)),
            broadleaf);
        leaves = rgb_mix(hex(0x46542E), leaves,
                         ramp_up(0.25F, 0.75F, place->wet[i] + 0.4F * place->watered[i]));
        /* Young stands are yellower. */
        leaves = rgb_mix(
            leaves, hex(0x4C6A2C),
            0.45F * share_above(-0.7F, patch_noise(noise, i, 4, 0.45F, 0.45F, 0.5F, 0.45F, 0.5F),
                                0.2F));
        leaves = in_season(leaves, broadleaf, place->wet[i], &values->air, i);
        /* Crowns, and the shadows between them. */
        float light = 1 + patch_noise(noise, i, 6, 0.1F, 0.065F, 0.055F, 0.075F, 0.13F).mean;
        rgb_add(sum, i, leaves, values->cover[PLANET_COVER_FOREST][i] * light);
    }
}

static void add_all(const habitat *restrict place, const patches *restrict noise, size_t count,
                    const field_values *restrict values, rgb_batch *restrict out) {
    bool has[PLANET_COVER_COUNT];
    for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
        has[kind] = has_any(values->cover[kind], count);
    bool stony = has[PLANET_COVER_ROCK] || has[PLANET_COVER_SCREE] || has[PLANET_COVER_SOIL];
    tones tone;
    memset(out, 0, sizeof *out);
    if (stony || has[PLANET_COVER_SAND])
        find_tones(place, noise, count, values, &tone);
    if (stony)
        add_stone(&tone, place, noise, count, values, out);
    if (has[PLANET_COVER_SAND])
        add_sand(&tone, noise, count, values, out);
    if (has[PLANET_COVER_SNOW])
        add_snow(noise, count, values, out);
    if (has[PLANET_COVER_GRASS])
        add_grass(place, noise, count, values, out);
    if (has[PLANET_COVER_MARSH])
        add_marsh(noise, count, values, out);
    if (has[PLANET_COVER_FOREST])
        add_forest(place, noise, count, values, out);
}
BUILD_WIDE(add_all,
           (const habitat *restrict place, const patches *restrict noise, size_t count,
            const field_values *restrict values, rgb_batch *restrict out),
           (place, noise, count, values, out))

void colors_of_land(const habitat *place, const patches *noise, size_t count,
                    const field_values *values, rgb_batch *out) {
    WIDE(place->kernel, add_all)(place, noise, count, values, out);
}
