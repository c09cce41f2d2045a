/* Helpers for loops over a batch. */
#ifndef CORE_FOUNDATIONS_BASE_RAMPS_H
#define CORE_FOUNDATIONS_BASE_RAMPS_H

#include <stdbool.h>

#include "core/foundations/base/maths.h"

/* 0 and 1. Where GCC can see a limit it makes branches of the clamp, which vectorise badly or not
 * at all. */
extern const float unseen_limits[2];

static inline float unit_clamp(float x) {
    return clamp_f(x, unseen_limits[0], unseen_limits[1]);
}

static inline float at_least_zero(float x) {
    return max_f(x, unseen_limits[0]);
}

/* 0 at `from` and 1 at `to`; either may be the larger. */
static inline float ramp_up(float from, float to, float x) {
    return unit_clamp((x - from) * (1 / (to - from)));
}

/* As smoothstep. */
static inline float ease_up(float from, float to, float x) {
    float t = ramp_up(from, to, x);
    return t * t * (3 - 2 * t);
}

static inline bool has_any(const float *shares, size_t count) {
    int any = 0;
    for (size_t i = 0; i < count; i++)
        any |= shares[i] > 0;
    return any;
}

#endif
