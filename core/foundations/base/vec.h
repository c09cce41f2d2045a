#ifndef CORE_FOUNDATIONS_BASE_VEC_H
#define CORE_FOUNDATIONS_BASE_VEC_H

#include "core/foundations/base/maths.h"
#include "core/planet.h"

typedef planet_vec3 vec3;

static inline vec3 vec_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline vec3 vec_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline vec3 vec_scale(vec3 a, double k) {
    return (vec3){a.x * k, a.y * k, a.z * k};
}
static inline vec3 vec_step(vec3 from, vec3 way, double k) {
    return vec_add(from, vec_scale(way, k));
}
static inline double vec_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double vec_length(vec3 a) {
    return sqrt(vec_dot(a, a));
}
static inline vec3 vec_unit(vec3 a) {
    return vec_scale(a, 1 / vec_length(a));
}

static inline vec3 vec_min(vec3 a, vec3 b) {
    return (vec3){min_d(a.x, b.x), min_d(a.y, b.y), min_d(a.z, b.z)};
}
static inline vec3 vec_max(vec3 a, vec3 b) {
    return (vec3){max_d(a.x, b.x), max_d(a.y, b.y), max_d(a.z, b.z)};
}

static inline vec3 vec_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vec3 vec_load(const float *xyz) {
    return (vec3){xyz[0], xyz[1], xyz[2]};
}

static inline void vec_store(float *xyz, vec3 a) {
    xyz[0] = (float)a.x;
    xyz[1] = (float)a.y;
    xyz[2] = (float)a.z;
}

/* The angle between two vectors, in degrees. */
static inline double vec_angle(vec3 a, vec3 b) {
    return atan2_degrees(vec_length(vec_cross(a, b)), vec_dot(a, b));
}

/* At a pole, the east of longitude 0. */
static inline vec3 vec_east(vec3 up) {
    return up.x * up.x + up.z * up.z < 1e-30 ? (vec3){0, 0, -1} : vec_unit((vec3){up.z, 0, -up.x});
}

#endif
