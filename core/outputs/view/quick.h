/* Single-precision arithmetic for shading: rough and fast, but the same bits everywhere. */
#ifndef CORE_OUTPUTS_VIEW_QUICK_H
#define CORE_OUTPUTS_VIEW_QUICK_H

#include "core/foundations/base/color.h"
#include "core/foundations/base/vec.h"

static inline float4 all4(float x) {
    return (float4){x, x, x, x};
}

static inline float4 from_vec(vec3 a) {
    return (float4){(float)a.x, (float)a.y, (float)a.z, 0};
}

static inline vec3 to_vec(float4 a) {
    return (vec3){a[0], a[1], a[2]};
}

static inline float length3(float4 a) {
    return sqrtf(dot3(a, a));
}

static inline float4 unit3(float4 a) {
    return a * (1 / sqrtf(dot3(a, a) + 1e-30F));
}

static inline float4 min4(float4 a, float4 b) {
    int4 less = a < b;
    return (float4)(((int4)a & less) | ((int4)b & ~less));
}

static inline float4 max4(float4 a, float4 b) {
    return -min4(-a, -b);
}

static inline float brightness(float4 color) {
    return dot3(color, (float4){0.25F, 0.65F, 0.1F, 0});
}

/* e to the power of minus x, to four digits. It levels off beyond 30 either way, so that products
 * stay clear of the slow subnormal numbers. */
static inline float4 decay4(float4 x) {
    float4 twos = 64 - 1.442695F * max4(min4(x, all4(30)), all4(-30));
    int4 whole = __builtin_convertvector(twos, int4);
    float4 rest = twos - __builtin_convertvector(whole, float4);
    return (float4)((whole + 63) << 23) *
           (1 + rest * (0.695502F + rest * (0.22627F + rest * 0.078228F)));
}

static inline float decay(float x) {
    return decay4(all4(x))[0];
}

/* The base 2 logarithm of a positive number, within 0.01. */
static inline float rough_log2(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    float rest = (float)(bits & 0x7FFFFF) * 0x1p-23F;
    return (float)((int)(bits >> 23) - 127) + rest + 0.346F * rest * (1 - rest);
}

static inline int64_t floor_whole(double x) {
    int64_t whole = (int64_t)x;
    return whole - (x < (double)whole);
}

/* One of the four 16-bit parts of a random number, from 0 to 1. */
static inline float random_part(uint64_t bits, int part) {
    return (float)(bits >> 16 * part & 0xFFFF) * 0x1p-16F;
}

#endif
