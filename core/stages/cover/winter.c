#include "core/stages/cover/winter.h"

/* The Celsius below which snow lies, the degrees that a slope facing the pole counts for, and those
 * that the driest land needs besides. */
#define SNOW_LIES (-1.0F)
#define SHADE_CHILL 4
#define DRY_MARGIN 14

/* How white a forest and a cliff look under snow. */
#define FOREST_WHITE 0.56F
#define ROCK_WHITE 0.3F

static inline float lying(const habitat *place, const climate_values *air, size_t i, spread noise) {
    /* In a dry land it takes a harder winter, and the wind leaves bare patches. */
    float cold = SNOW_LIES - air->chill[i] + SHADE_CHILL * place->shady[i] -
                 DRY_MARGIN * ramp_up(0.45F, 0, air->moisture[i]);
    return ramp_up(0.02F, 0.2F, air->moisture[i]) *
           share_above(cold, spread_wider(noise, LAPSE_A_METRE * place->relief[i]), 0.2F);
}

static void lay_snow(const habitat *restrict place, const patches *restrict noise, size_t count,
                     field_values *restrict values, float *restrict white) {
    float snow[BATCH], (*cover)[BATCH] = values->cover;
    for (size_t i = 0; i < count; i++)
        snow[i] = lying(place, &values->air, i,
                        noise ? patch_noise(noise, i, 2, 0.9F, 0.8F, 0.8F, 0.7F, 0.3F)
                              : (spread){9 * values->air.mottle[i], 0.3F});
    for (size_t i = 0; i < count; i++)
        white[i] = snow[i] * (1 - (1 - FOREST_WHITE) * cover[PLANET_COVER_FOREST][i] -
                              (1 - ROCK_WHITE) * cover[PLANET_COVER_ROCK][i]);
    /* Roads are laid later. */
    for (int kind = 0; kind < PLANET_COVER_ROAD; kind++) {
        if (kind == PLANET_COVER_ROCK || kind == PLANET_COVER_FOREST || kind == PLANET_COVER_SNOW)
            continue;
        for (size_t i = 0; i < count; i++) {
            float buried = values->water.kind[i] == WATER_NONE ? snow[i] * cover[kind][i] : 0;
            cover[kind][i] -= buried;
            cover[PLANET_COVER_SNOW][i] += buried;
        }
    }
}
BUILD_WIDE(lay_snow,
           (const habitat *restrict place, const patches *restrict noise, size_t count,
            field_values *restrict values, float *restrict white),
           (place, noise, count, values, white))

void winter_snow(const habitat *place, const patches *noise, size_t count, field_values *values,
                 float *white) {
    WIDE(place->kernel, lay_snow)(place, noise, count, values, white);
}
