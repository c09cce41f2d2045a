/* Seeds and seeded streams (the SplitMix64 generator). Draw one value per statement: C leaves the
 * order of calls inside an expression open. */
#ifndef CORE_FOUNDATIONS_BASE_RANDOM_H
#define CORE_FOUNDATIONS_BASE_RANDOM_H

#include "core/foundations/base/vec.h"

static inline uint64_t random_next(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* An independent seed for each number. */
static inline uint64_t seed_numbered(uint64_t seed, uint64_t number) {
    seed = random_next(&seed) ^ number;
    return random_next(&seed);
}

/* An independent seed for each text. */
static inline uint64_t seed_named(uint64_t seed, const char *name) {
    for (; *name; name++)
        seed = seed_numbered(seed, (unsigned char)*name);
    return seed;
}

static inline double random_between(uint64_t *state, double low, double high) {
    return low + (high - low) * ((double)(random_next(state) >> 11) * 0x1p-53);
}

static inline vec3 random_direction(uint64_t *state) {
    double y = random_between(state, -1, 1), ring = sqrt(1 - y * y), sine, cosine;
    sin_cos_degrees(random_between(state, 0, 360), &sine, &cosine);
    return (vec3){ring * cosine, y, ring * sine};
}

/* A unit vector along the ground. */
static inline vec3 random_heading(uint64_t *state, vec3 up) {
    return vec_unit(vec_cross(up, random_direction(state)));
}

#endif
