/* How freely the ground rises across a valley. Places are half-widths of its floor from the middle:
 * a flood plain, a step up to a terrace, and from 1 a bluff and then the hillside. */
#ifndef CORE_STAGES_VALLEYS_COUNTRY_FLOORS_H
#define CORE_STAGES_VALLEYS_COUNTRY_FLOORS_H

#include "core/foundations/base/maths.h"

#define FAR_FROM_FLOORS 8.0F

/* Shares of the slope that the ground would have off the floor. A side stream builds a fan. */
#define FLOOD_PLAIN_RISE 0.05F
#define FAN_RISE 0.3F

static inline float off_floor(float plain) {
    return mix(FLOOD_PLAIN_RISE, 1, smoothstep(0.85F, 1.2F, plain));
}

static inline float floor_profile(float plain, float bluff) {
    return FLOOD_PLAIN_RISE * plain + 1.1F * clamp_f(plain - 0.5F, 0, 0.08F) +
           (1 - FLOOD_PLAIN_RISE) * max_f(plain - 1, 0) + bluff * clamp_f(plain - 1, 0, 2);
}

/* The mean between two places. Unlike samples at the ends, it leaves the floor a sharp edge. */
static inline float mean_rise(float from, float to, float bluff) {
    float low = min_f(from, to), high = max_f(from, to) + 0.02F;
    return (floor_profile(high, bluff) - floor_profile(low, bluff)) / (high - low);
}

#endif
