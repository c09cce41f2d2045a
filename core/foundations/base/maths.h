/* Arithmetic that gives the same bits everywhere: libm's transcendentals do not. */
#ifndef CORE_FOUNDATIONS_BASE_MATHS_H
#define CORE_FOUNDATIONS_BASE_MATHS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)
/* Degrees from each seed of a sunflower's spiral to the next. */
#define GOLDEN_ANGLE 137.5078
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Exact at multiples of 90 degrees. */
void sin_cos_degrees(double angle, double *sine, double *cosine);
double atan2_degrees(double y, double x);
double portable_exp(double x);
double portable_log(double x);

static inline double portable_pow(double base, double exponent) {
    return base > 0 ? portable_exp(exponent * portable_log(base)) : 0;
}

/* gcc turns these into branches, which rough ground makes it mispredict. The instructions give the
 * same values, but would stop a loop from being vectorised: so a file has to ask for them. */
#if defined(POINT_BY_POINT) && defined(__SSE2__) && !defined(__AVX__) && !defined(__clang__)
static inline float min_f(float a, float b) {
    __asm__("minss %1, %0" : "+x"(a) : "xm"(b));
    return a;
}
static inline float max_f(float a, float b) {
    __asm__("maxss %1, %0" : "+x"(a) : "xm"(b));
    return a;
}
#else
static inline float min_f(float a, float b) {
    return a < b ? a : b;
}
static inline float max_f(float a, float b) {
    return a > b ? a : b;
}
#endif
static inline double min_d(double a, double b) {
    return a < b ? a : b;
}
static inline double max_d(double a, double b) {
    return a > b ? a : b;
}
static inline int min_i(int a, int b) {
    return a < b ? a : b;
}
static inline int max_i(int a, int b) {
    return a > b ? a : b;
}
static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}
static inline float clamp_f(float x, float low, float high) {
    return min_f(max_f(x, low), high);
}
static inline double clamp_d(double x, double low, double high) {
    return min_d(max_d(x, low), high);
}
static inline int clamp_i(int x, int low, int high) {
    return min_i(max_i(x, low), high);
}
static inline float saturate(float x) {
    return clamp_f(x, 0, 1);
}
static inline float mix(float a, float b, float t) {
    return a + (b - a) * t;
}
static inline size_t divide_up(size_t total, size_t part) {
    return (total + part - 1) / part;
}

/* 0 at `from`, 1 at `to`, level at both; either may be the larger. */
static inline float smoothstep(float from, float to, float x) {
    float t = saturate((x - from) * (1 / (to - from)));
    return t * t * (3 - 2 * t);
}

/* 1 at the centre, falling smoothly to 0 at `reach` on either side. */
static inline float bump(float x, float centre, float reach) {
    float offset = (x - centre) * (1 / reach), inside = max_f(1 - offset * offset, 0);
    return inside * inside;
}

/* The value while it is small, and never as far from 0 as `room`. */
static inline float soft_limit(float value, float room) {
    return value * room / sqrtf(value * value + room * room + 1e-30F);
}

static inline uint8_t unit_to_byte(float share) {
    return (uint8_t)(saturate(share) * 255 + 0.5F);
}

#endif
