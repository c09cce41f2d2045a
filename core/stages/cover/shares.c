/* Each kind of cover takes its share of what those before it have left: cliffs, then snow, loose
 * stones, sand, marsh, forest and grass. Soil is the rest. */
#include "core/stages/cover/shares.h"

/* Celsius in summer. */
#define TREE_LINE 7.5F
#define GRASS_LINE 2.0F

typedef struct survey {
    const habitat *place;
    const patches *noise;
    const field_values *values;
} survey;

/* 1 where roots bind the ground. */
static inline float vigour(survey at, size_t i) {
    return at.place->life[i] * smoothstep(0.1F, 0.7F, at.place->wet[i]) *
           smoothstep(1, 12, at.values->air.summer[i]);
}

static inline float cliffs(survey at, size_t i) {
    const habitat *place = at.place;
    float steep = place->steep[i], patchy = min_f(0.04F + 0.3F * steep, 0.2F);
    spread noise =
        patch_noise(at.noise, i, 1, 0, 0.3F * patchy, 0.45F * patchy, 0.7F * patchy, 0.4F * patchy);
    noise.variance += place->uneven[i] * place->uneven[i];
    return share_above(steep + 0.9F * place->crag[i] - mix(0.78F, 1.2F, vigour(at, i)), noise,
                       0.03F);
}

static inline float snow(survey at, size_t i) {
    const habitat *place = at.place;
    const climate_values *air = &at.values->air;
    spread noise = patch_noise(at.noise, i, 2, 0.5F, 0.5F, 0.6F, 0.55F, 0.15F);
    noise.variance += 30 * place->uneven[i] * place->uneven[i];
    float cold = snow_margin(air, i) + 3 * place->shady[i];
    return damp(air, i) * share_above(cold, noise, 0.06F);
}

static inline float stones(survey at, size_t i) {
    const habitat *place = at.place;
    float bound = vigour(at, i), cold = smoothstep(7, 0, at.values->air.summer[i]);
    spread noise = patch_noise(at.noise, i, 4, 0.05F, 0.06F, 0.06F, 0.06F, 0.025F);
    noise.variance += place->uneven[i] * place->uneven[i];
    return share_above(place->steep[i] + 0.5F * place->crag[i] - mix(0.24F, 1.25F, bound) +
                           0.2F * cold,
                       noise, 0.05F);
}

static inline float sand(survey at, size_t i) {
    const habitat *place = at.place;
    float drifts =
        share_above(6 * place->dunes[i] - 1.2F - 12 * place->wet[i] * (1 - place->dunes[i]) -
                        4 * place->steep[i] * (1 - place->dunes[i]),
                    patch_noise(at.noise, i, 5, 0.8F, 0.5F, 0.3F, 0.15F, 0.05F), 0.3F);
    float beach = share_above(1 - place->inland[i],
                              patch_noise(at.noise, i, 3, 0.3F, 0.5F, 0.3F, 0.2F, 0.1F), 0.1F);
    return max_f(drifts, beach) * (1 - place->salt[i]);
}

static inline float marsh(survey at, size_t i) {
    const habitat *place = at.place;
    float summer = at.values->air.summer[i];
    float sodden = 4 * (place->wet[i] - 0.8F) + 1.5F * place->floor[i] + smoothstep(16, 9, summer) +
                   smoothstep(15, 2, at.values->ground.height[i] * METRES) - 25 * place->steep[i] -
                   1.6F;
    return place->life[i] * smoothstep(1, 5, summer) *
           share_above(sodden, patch_noise(at.noise, i, 6, 0.3F, 0.5F, 0.6F, 0.45F, 0.12F), 0.1F);
}

static inline float forest(survey at, size_t i) {
    const habitat *place = at.place;
    float summer = at.values->air.summer[i];
    /* Where it is hot, trees stand apart; elsewhere they keep together, with sharp edges. */
    float apart = smoothstep(14, 24, at.values->air.temperature[i]);
    float needs = mix(0.42F, 0.62F, smoothstep(9, 22, summer));
    float stands = share_above(min_f(6 * (place->wet[i] - needs), 1.5F + apart),
                               patch_noise(at.noise, i, 0, 0.2F, 0.4F, mix(0.6F, 0.35F, apart),
                                           mix(0.45F, 0.4F, apart), mix(0.15F, 0.75F, apart)),
                               0.06F);
    float below_line =
        share_above(summer - TREE_LINE - place->shady[i],
                    patch_noise(at.noise, i, 7, 0.2F, 0.3F, 0.35F, 0.4F, 0.35F), 0.06F);
    return stands * below_line * smoothstep(0.5F, 1, place->life[i]) * (1 - at.values->levelled[i]);
}

static inline float grass(survey at, size_t i) {
    const habitat *place = at.place;
    float thrives =
        min_f(8 * (place->wet[i] - 0.24F), 0.6F * (at.values->air.summer[i] - GRASS_LINE));
    return place->life[i] *
           share_above(thrives, patch_noise(at.noise, i, 8, 0.15F, 0.25F, 0.3F, 0.35F, 0.6F), 0.5F);
}

void shares_of_land(const habitat *restrict place, const patches *restrict noise, size_t count,
                    field_values *restrict values) {
    const survey at = {place, noise, values};
    float(*cover)[BATCH] = values->cover;
    float *left = cover[PLANET_COVER_SOIL];
#define TAKE(kind, share)                                          \
    for (size_t i = 0; i < count; i++) {                           \
        values->cover[PLANET_COVER_##kind][i] = left[i] * (share); \
        left[i] -= cover[PLANET_COVER_##kind][i];                  \
    }
    for (size_t i = 0; i < count; i++)
        left[i] = 1;
    TAKE(ROCK, cliffs(at, i))
    TAKE(SNOW, snow(at, i))
    TAKE(SAND, sand(at, i))
    TAKE(SCREE, stones(at, i) * (1 - place->salt[i]))
    TAKE(MARSH, marsh(at, i) * (1 - place->salt[i]))
    TAKE(FOREST, forest(at, i) * (1 - place->salt[i]))
    TAKE(GRASS, grass(at, i) * (1 - place->salt[i]))
#undef TAKE
}
