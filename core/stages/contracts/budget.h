/* How rain and warmth make the ground's moisture and its runoff. Water is in millimetres a year. */
#ifndef CORE_STAGES_CONTRACTS_BUDGET_H
#define CORE_STAGES_CONTRACTS_BUDGET_H

#include "core/foundations/base/maths.h"

/* The square of the rain, in thirsts, that makes a moisture of 0.71. */
#define MOIST_RAIN 1.15F

/* What could evaporate, after Holdridge: 55 for each degree of the mean, with frost counted as 0.
 * A little more goes even from ice. */
static inline float budget_thirst(float mean, float summer) {
    float swing = fabsf(summer - mean) + 2, top = 0.5F * (mean + swing + fabsf(mean + swing));
    float thawing = min_f(top, 2 * swing), cold = 0.5F * (fabsf(summer) - summer);
    float degrees = thawing * thawing / (4 * swing) + top - thawing;
    return 55 * min_f(degrees, 35) + 150 / (1 + 0.008F * cold * cold);
}

/* 0.2 at a desert's edge, 0.5 where forest begins, and 0.9 under twice the thirst. */
static inline float budget_moisture(float rain, float thirst) {
    return rain / sqrtf(rain * rain + MOIST_RAIN * thirst * thirst);
}

/* Its inverse, but finite at 1. */
static inline float budget_rain(float moisture, float thirst) {
    return moisture * thirst * sqrtf(MOIST_RAIN / (1 - 0.92F * moisture * moisture));
}

/* What does not evaporate, after Turc and Pike. Rain comes in bursts, so not all the
 * thirst counts. */
static inline float budget_runoff(float rain, float thirst) {
    float met = 0.75F * thirst;
    return rain * (1 - met / sqrtf(rain * rain + met * met));
}

#endif
