#ifndef CORE_FOUNDATIONS_BASE_COLOR_H
#define CORE_FOUNDATIONS_BASE_COLOR_H

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/foundations/base/maths.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels and meshes are little-endian");

/* Four channels worked on at once. */
typedef float float4 __attribute__((vector_size(16)));

typedef int32_t int4 __attribute__((vector_size(16)));

static inline float4 mix4(float4 a, float4 b, float t) {
    return a + (b - a) * t;
}

/* Of the first three. */
static inline float dot3(float4 a, float4 b) {
    float4 products = a * b;
    return products[0] + products[1] + products[2];
}

static inline float4 cross3(float4 a, float4 b) {
    float4 turned = a * (float4){b[1], b[2], b[0], b[3]} - (float4){a[1], a[2], a[0], a[3]} * b;
    return (float4)((int4)(float4){turned[1], turned[2], turned[0], turned[3]} &
                    (int4){-1, -1, -1, 0});
}

/* From 0xRRGGBB to channels of 0 to 255. */
static inline float4 color_from_hex(uint32_t hex) {
    return (float4){(float)(hex >> 16 & 255), (float)(hex >> 8 & 255), (float)(hex & 255), 0};
}

/* Opaque. */
static inline void color_to_bytes(float4 color, uint8_t rgba[4]) {
    int4 whole = __builtin_convertvector(color + 0.5F, int4);
#ifdef __SSE2__
    __m128i shorts = _mm_packs_epi32((__m128i)whole, (__m128i)whole);
    uint32_t packed = (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16(shorts, shorts)) | 0xFF000000U;
#else
    whole = ((whole & (whole > 0)) | (whole > 255)) & 255;
    uint32_t packed = (uint32_t)(whole[0] | whole[1] << 8 | whole[2] << 16) | 0xFF000000U;
#endif
    memcpy(rgba, &packed, 4);
}

#endif
