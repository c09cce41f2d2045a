/* The noise that breaks the cover into patches. Lengths in this folder are metres on a planet of
 * Earth's size.
 *
 * A patch is where a sum of noises passes a threshold. The noise that a spacing cannot show is
 * near enough normal, so its variance says what share of a sample's footprint passes. Patches thus
 * fade to their mean, and the mean is the same at every spacing. */
#ifndef CORE_STAGES_COVER_PATCHES_H
#define CORE_STAGES_COVER_PATCHES_H

#include "core/foundations/base/ramps.h"
#include "core/foundations/noise/fractal.h"

typedef enum patch_scale {
    SCALE_REGION,   /* 1,500 to 100 km */
    SCALE_DISTRICT, /* 40 to 6 km */
    SCALE_HILL,     /* 2.5 km to 400 m */
    SCALE_PLOT,     /* 160 to 25 m */
    SCALE_TUFT,     /* 10 to 1.6 m */
    SCALE_COUNT
} patch_scale;

typedef struct patches {
    /* Three unrelated noises at each scale, whose variance at full detail is 1. */
    _Alignas(64) float noise[SCALE_COUNT][3][BATCH];
    float hidden[SCALE_COUNT]; /* the part of that variance which the spacing leaves out */
} patches;

/* A quantity that varies within a sample's footprint. */
typedef struct spread {
    float mean, variance;
} spread;

void patches_init(fractal *source, uint64_t seed, const noise_kernel *kernel);
void patches_evaluate(const fractal *source, const direction_batch *points, double spacing,
                      patches *out);

static inline spread add_scale(spread sum, const patches *self, size_t i, patch_scale scale,
                               int noise, float deviation) {
    if (__builtin_constant_p(deviation) && deviation == 0)
        return sum;
    return (spread){sum.mean + deviation * self->noise[scale][noise % 3][i],
                    sum.variance + deviation * deviation * self->hidden[scale]};
}

/* A sum over the scales, with these deviations, in the unit of what it is added to. `pattern` is 0
 * to 8: the first three are unrelated, and so are the next three and the last, while any other two
 * share a scale or two. */
static inline spread patch_noise(const patches *self, size_t i, int pattern, float region,
                                 float district, float hill, float plot, float tuft) {
    int turn = pattern / 3;
    spread sum = add_scale((spread){0, 0}, self, i, SCALE_REGION, pattern, region);
    sum = add_scale(sum, self, i, SCALE_DISTRICT, pattern + turn, district);
    sum = add_scale(sum, self, i, SCALE_HILL, pattern + 2 * turn, hill);
    sum = add_scale(sum, self, i, SCALE_PLOT, pattern, plot);
    return add_scale(sum, self, i, SCALE_TUFT, pattern + turn, tuft);
}

static inline spread spread_scaled(spread of, float factor) {
    return (spread){of.mean * factor, of.variance * factor * factor};
}

/* With something else that the spacing hides, of this deviation. */
static inline spread spread_wider(spread of, float deviation) {
    return (spread){of.mean, of.variance + deviation * deviation};
}

/* The share of the footprint where level + noise is above 0, with edges blurred by a deviation of
 * `soft`. The cubic has the normal distribution's variance. */
static inline float share_above(float level, spread noise, float soft) {
    float t =
        unit_clamp(0.5F + (level + noise.mean) * (1 / sqrtf(20 * (noise.variance + soft * soft))));
    return t * t * (3 - 2 * t);
}

#endif
