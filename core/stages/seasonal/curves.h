/* Smooth curves without branches, so that loops over the months are vectorised. */
#ifndef CORE_STAGES_SEASONAL_CURVES_H
#define CORE_STAGES_SEASONAL_CURVES_H

#include "core/foundations/base/maths.h"

#define KELVIN 273.15F

/* Celsius of empty space. */
#define COLDEST (3 - KELVIN)

static inline float positive(float x) {
    return 0.5F * (x + fabsf(x));
}

/* Nearly x while that is small, and never as large as `limit`. */
static inline float limited(float x, float limit) {
    return x * limit / sqrtf(limit * limit + x * x);
}

/* From 0 to 1, and a half at 0. */
static inline float soft_step(float x) {
    return 0.5F + 0.5F * limited(x, 1);
}

/* Within 7% of the exponential from -4 to 4. It falls no further below -16. */
static inline float growth(float x) {
    float part = positive(x * (1.0F / 16) + 1), power = 0.5F + 0.5F * part * part;
    power *= power;
    power *= power;
    power *= power;
    return power * power;
}

/* Much like a Gaussian bell, e to the -x^2, and 0 beyond 2.8. */
static inline float bell(float x) {
    float power = positive(1 - 0.125F * x * x);
    power *= power;
    power *= power;
    return power * power;
}

#endif
