/* Soft thresholds, so that the two ends of a ramp can have one name. */
#ifndef CORE_FOUNDATIONS_BASE_THRESHOLD_H
#define CORE_FOUNDATIONS_BASE_THRESHOLD_H

#include "core/foundations/base/ramps.h"

/* It is not passed at all at `from`, and wholly at `to`. Either may be the larger. */
typedef struct threshold {
    float from, to;
} threshold;

/* How far a value is past one, from 0 to 1: as ramp_up, ease_up and smoothstep. */
static inline float ramp_past(threshold limit, float x) {
    return ramp_up(limit.from, limit.to, x);
}

static inline float ease_past(threshold limit, float x) {
    return ease_up(limit.from, limit.to, x);
}

static inline float smooth_past(threshold limit, float x) {
    return smoothstep(limit.from, limit.to, x);
}

#endif
