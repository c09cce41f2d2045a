/* Four of a node's neighbours at a time. */
#ifndef CORE_STAGES_VALLEYS_MESH_FOURS_H
#define CORE_STAGES_VALLEYS_MESH_FOURS_H

#include "core/foundations/base/color.h"

typedef struct vectors4 {
    float4 x, y, z;
} vectors4;

static inline vectors4 vectors4_load(const float4 from[4]) {
    const float4 a = from[0], b = from[1], c = from[2], d = from[3];
    const float4 low[] = {{a[0], b[0], a[1], b[1]}, {c[0], d[0], c[1], d[1]}},
                 high[] = {{a[2], b[2], a[3], b[3]}, {c[2], d[2], c[3], d[3]}};
    return (vectors4){{low[0][0], low[0][1], low[1][0], low[1][1]},
                      {low[0][2], low[0][3], low[1][2], low[1][3]},
                      {high[0][0], high[0][1], high[1][0], high[1][1]}};
}

static inline float4 vectors4_dot(vectors4 each, float4 with) {
    return each.x * with[0] + each.y * with[1] + each.z * with[2];
}

/* Each lane's predecessor. */
static inline float4 lag4(float4 before, float4 now) {
    return (float4){before[3], now[0], now[1], now[2]};
}

/* A bit for each lane of a comparison that is true. */
static inline unsigned bits_of(int4 truths) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((__m128)truths);
#else
    truths &= (int4){1, 2, 4, 8};
    return (unsigned)(truths[0] | truths[1] | truths[2] | truths[3]);
#endif
}

static inline float4 min4(float4 a, float4 b) {
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return (float4)(((int4)a & (a < b)) | ((int4)b & ~(a < b)));
#endif
}

static inline float4 max4(float4 a, float4 b) {
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return (float4)(((int4)a & (a > b)) | ((int4)b & ~(a > b)));
#endif
}

#endif
