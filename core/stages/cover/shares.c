/* Each kind of cover takes its share of what those before it have left: cliffs, then snow, sand,
 * loose stones, marsh, forest and grass. Soil is the rest.
 *
 * A kind lies where its `level` and its patches sum to more than 0. Plants share one pattern of
 * patches, so that grass is thickest round the woods. */
#include "core/stages/cover/shares.h"

/* Celsius in summer. */
#define TREE_LINE 8.0F
#define GRASS_LINE 1.5F
static const threshold roots_grow = {0, 7}, frost_heaves = {10, 6}, trees_thirst = {9, 22};
static const threshold marsh_thaws = {1, 4}, bog_summer = {17, 10};

static const threshold savanna_year = {14, 24}; /* Celsius */
static const threshold snow_clings = {-4, 3};   /* degrees of snow_margin */
static const threshold tidal_height = {12, 2};  /* metres */

/* Degrees by which lasting snow is colder on a slope that faces the pole. */
#define SHADE_CHILL 3

typedef struct survey {
    const habitat *place;
    const patches *noise;
    const field_values *values;
    const climate_values *air;
} survey;

/* 1 where roots bind the ground. */
static inline float vigour(survey at, size_t i, float summer) {
    return at.place->life[i] * ramp_up(0.1F, 0.55F, at.place->wet[i]) *
           ramp_past(roots_grow, summer);
}

/* Snow takes the heights of a wide footprint, so what it leaves is warmer than the mean. */
static inline float summer_below_snow(survey at, size_t i) {
    return at.air->summer[i] +
           2.2F * LAPSE_A_METRE * at.place->relief[i] * at.values->cover[PLANET_COVER_SNOW][i];
}

/* A stream's green strip swells, thins and breaks off. */
static inline float ragged_banks(survey at, size_t i) {
    float swell = patch_noise(at.noise, i, 1, 0, 0.25F, 0.4F, 0.5F, 0.2F).mean;
    return unit_clamp(at.place->watered[i] * max_f(1 + swell, 0.1F));
}

static inline float cliffs(survey at, size_t i) {
    const habitat *place = at.place;
    float steep = place->steep[i], patchy = min_f(0.04F + 0.3F * steep, 0.28F);
    /* Roots and deep cold keep all but the sheerest faces hidden. */
    float hidden = max_f(vigour(at, i, at.air->summer[i]),
                         damp(at.air, i) * ramp_past(snow_clings, snow_margin(at.air, i)));
    float level = steep + mix(0.5F, 0.25F, hidden) * place->crag[i] - mix(0.85F, 1.3F, hidden);
    spread noise = spread_scaled(patch_noise(at.noise, i, 1, 0, 0.25F, 0.5F, 0.75F, 0.35F), patchy);
    return share_above(level, spread_wider(noise, place->uneven[i]), 0.03F);
}

static inline float snow(survey at, size_t i) {
    const habitat *place = at.place;
    spread noise = patch_noise(at.noise, i, 2, 0.8F, 0.5F, 0.45F, 0.35F, 0.07F);
    noise = spread_wider(spread_wider(noise, LAPSE_A_METRE * place->relief[i]),
                         SHADE_CHILL * place->uneven[i]);
    return damp(at.air, i) *
           share_above(snow_margin(at.air, i) + SHADE_CHILL * place->shady[i], noise, 0.03F);
}

static inline float sand(survey at, size_t i) {
    const habitat *place = at.place;
    /* Away from dunes it lies in sheets on the driest plains, and along dry valleys. */
    float loose = 1.5F * place->floor[i] + 0.1F - 9 * at.air->moisture[i] - 6 * place->steep[i] -
                  8 * place->watered[i] - 3 * place->gravel[i];
    float drifts = share_above(mix(loose, 5, place->dunes[i]),
                               patch_noise(at.noise, i, 5, 0.8F, 0.5F, 0.35F, 0.25F, 0.1F), 0.3F);
    float beach = share_above(1 - place->inland[i] - place->steep[i],
                              patch_noise(at.noise, i, 3, 0.1F, 0.15F, 0.12F, 0.07F, 0.02F), 0.04F);
    float bars = share_above(16 * (at.values->water.banks[i] - 1) + 1 - 1.6F * at.air->moisture[i] -
                                 4 * place->steep[i],
                             patch_noise(at.noise, i, 7, 0, 0.2F, 0.6F, 0.7F, 0.1F), 0.08F);
    return max_f(drifts, max_f(beach, bars));
}

static inline float stones(survey at, size_t i) {
    const habitat *place = at.place;
    float bound =
        max_f(vigour(at, i, summer_below_snow(at, i)), place->watered[i] * place->life[i]);
    float level = place->steep[i] + 0.2F * place->crag[i] + 0.33F * place->gravel[i] +
                  0.15F * place->varnish[i] - 0.1F * place->floor[i] - mix(0.17F, 1.25F, bound);
    /* Frost heaves stones out of level ground, too. */
    spread noise = spread_scaled(patch_noise(at.noise, i, 4, 0.075F, 0.06F, 0.05F, 0.04F, 0.02F),
                                 1 + 2.2F * ramp_past(frost_heaves, at.air->summer[i]));
    return share_above(level, spread_wider(noise, place->uneven[i]), 0.025F);
}

static inline float marsh(survey at, size_t i) {
    const habitat *place = at.place;
    float summer = at.air->summer[i], bog = ramp_past(bog_summer, summer),
          tidal = ramp_past(tidal_height, at.values->ground.height[i] * TRUE_RELIEF);
    float sodden = 3 * min_f(place->wet[i] - 0.75F, 0.1F) + 1.1F * place->floor[i] +
                   0.8F * place->watered[i] + 1.6F * bog + 1.5F * tidal - 22 * place->steep[i] -
                   1.8F;
    spread noise = patch_noise(at.noise, i, 6, 0.4F, 0.55F, 0.7F, 0.45F, 0.08F);
    return place->life[i] * ramp_past(marsh_thaws, summer) *
           share_above(sodden, spread_wider(noise, 10 * place->uneven[i]), 0.05F);
}

static inline float forest(survey at, size_t i) {
    const habitat *place = at.place;
    float summer = at.air->summer[i];
    /* Where it is hot, trees stand apart. Elsewhere they keep together, and to the hills. */
    float apart = ramp_past(savanna_year, at.air->mean[i]);
    float needs = mix(0.45F, 0.62F, ramp_past(trees_thirst, summer)) + 0.03F * apart;
    float level =
        min_f(mix(6, 5, apart) * (place->wet[i] - needs) + 1.6F * min_f(place->steep[i], 0.3F),
              1.3F + 0.9F * apart);
    level = mix(level, max_f(level, 1.2F), place->watered[i]);
    float stands = share_above(level,
                               patch_noise(at.noise, i, 0, 0.52F, 0.34F, mix(0.55F, 0.3F, apart),
                                           mix(0.33F, 0.3F, apart), mix(0.1F, 0.65F, apart)),
                               mix(0.04F, 0.45F, apart));
    spread line = patch_noise(at.noise, i, 7, 0.3F, 0.3F, 0.3F, 0.3F, 0.3F);
    float below_line = share_above(summer - TREE_LINE - place->shady[i],
                                   spread_wider(line, LAPSE_A_METRE * place->relief[i]), 0.04F);
    return stands * below_line * ramp_up(0.5F, 1, place->life[i]) *
           ramp_up(0.8F, 1.4F, place->inland[i]) * (1 - at.values->levelled[i]);
}

static inline float grass(survey at, size_t i) {
    const habitat *place = at.place;
    spread noise = patch_noise(at.noise, i, 0, 0.35F, 0.3F, 0.3F, 0.25F, -0.6F);
    float moist = share_above(8 * (place->wet[i] - 0.29F) + 5 * place->watered[i], noise, 0.45F),
          mild = share_above(0.7F * (summer_below_snow(at, i) - GRASS_LINE),
                             spread_wider(noise, 0.7F * LAPSE_A_METRE * place->relief[i]), 0.45F);
    return place->life[i] * mix(0.02F, 1, min_f(moist, mild));
}

static void share_out(habitat *restrict place, const patches *restrict noise, size_t count,
                      field_values *restrict values) {
    const survey at = {place, noise, values, &values->air};
    float left[BATCH];
    for (size_t i = 0; i < count; i++) {
        place->watered[i] = ragged_banks(at, i);
        left[i] = 1;
    }
#define TAKE(kind, share)                                                    \
    for (size_t i = 0; i < count; i++) {                                     \
        values->cover[PLANET_COVER_##kind][i] = left[i] * unit_clamp(share); \
        left[i] -= values->cover[PLANET_COVER_##kind][i];                    \
    }
    TAKE(ROCK, cliffs(at, i))
    TAKE(SNOW, snow(at, i))
    TAKE(SOIL, place->salt[i])
    TAKE(SAND, sand(at, i))
    TAKE(SCREE, stones(at, i))
    TAKE(MARSH, marsh(at, i))
    TAKE(FOREST, forest(at, i))
    TAKE(GRASS, grass(at, i))
#undef TAKE
    for (size_t i = 0; i < count; i++)
        values->cover[PLANET_COVER_SOIL][i] += left[i];
}
BUILD_WIDE(share_out,
           (habitat *restrict place, const patches *restrict noise, size_t count,
            field_values *restrict values),
           (place, noise, count, values))

void shares_of_land(habitat *place, const patches *noise, size_t count, field_values *values) {
    WIDE(place->kernel, share_out)(place, noise, count, values);
}
