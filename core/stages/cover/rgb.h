/* Colours that a compiler can work on for several points at once: sRGB, from 0 to 255. */
#ifndef CORE_STAGES_COVER_RGB_H
#define CORE_STAGES_COVER_RGB_H

#include "core/foundations/base/batch.h"
#include "core/foundations/base/color.h"

typedef struct rgb {
    float red, green, blue;
} rgb;

typedef struct rgb_batch {
    float red[BATCH], green[BATCH], blue[BATCH];
} rgb_batch;

static inline rgb hex(uint32_t color) {
    return (rgb){(float)(color >> 16 & 255), (float)(color >> 8 & 255), (float)(color & 255)};
}

static inline rgb rgb_mix(rgb from, rgb to, float share) {
    return (rgb){mix(from.red, to.red, share), mix(from.green, to.green, share),
                 mix(from.blue, to.blue, share)};
}

static inline void rgb_add(rgb_batch *sum, size_t i, rgb color, float weight) {
    sum->red[i] += weight * color.red;
    sum->green[i] += weight * color.green;
    sum->blue[i] += weight * color.blue;
}

static inline float4 rgb_at(const rgb_batch *colors, size_t i) {
    return (float4){colors->red[i], colors->green[i], colors->blue[i], 0};
}

static inline void rgb_set(rgb_batch *colors, size_t i, float4 color) {
    colors->red[i] = color[0];
    colors->green[i] = color[1];
    colors->blue[i] = color[2];
}

#endif
