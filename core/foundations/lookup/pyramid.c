#include "core/foundations/lookup/pyramid.h"

#include "core/foundations/base/run.h"

#include <stdlib.h>

static size_t sample_count(const planet_image *image) {
    return (size_t)image->width * (size_t)image->height * (size_t)image->channels;
}

static inline const uint16_t *texel(const planet_image *image, int column, int row) {
    return image->samples +
           ((size_t)row * (size_t)image->width + (size_t)column) * (size_t)image->channels;
}

static void halve(const planet_image *from, const planet_image *to, uint16_t *out) {
    for (int row = 0; row < to->height && !run_is_cancelled(); row++) {
        int top = row * from->height / to->height, bottom = min_i(top + 1, from->height - 1);
        for (int column = 0; column < to->width; column++) {
            int left = column * from->width / to->width, right = min_i(left + 1, from->width - 1);
            for (int part = 0; part < to->channels; part++)
                *out++ = (uint16_t)((texel(from, left, top)[part] + texel(from, right, top)[part] +
                                     texel(from, left, bottom)[part] +
                                     texel(from, right, bottom)[part] + 2) /
                                    4);
        }
    }
}

static void measure(pyramid *self, const planet_image *image) {
    int low = UINT16_MAX, high = 0, steepest = 0;
    for (int row = 0; row < image->height && !run_is_cancelled(); row++)
        for (int column = 0; column < image->width; column++) {
            const uint16_t *here = texel(image, column, row),
                           *right = texel(image, column + 1 < image->width ? column + 1 : 0, row),
                           *below = texel(image, column, min_i(row + 1, image->height - 1));
            low = min_i(low, here[0]);
            high = max_i(high, here[0]);
            for (int part = 0; part < image->channels; part++)
                steepest = max_i(
                    steepest, max_i(abs(here[part] - right[part]), abs(here[part] - below[part])));
        }
    self->low = (float)low / UINT16_MAX;
    self->high = (float)high / UINT16_MAX;
    self->steepest = (float)steepest / UINT16_MAX;
}

planet_status pyramid_init(pyramid *self, const planet_image *image) {
    *self = (pyramid){.levels = {*image}, .count = 1};
    size_t total = sample_count(image);
    for (planet_image *last = self->levels;
         self->count < PYRAMID_LEVELS_MAX && min_i(last->width, last->height) >= 16;
         last++, self->count++) {
        last[1] =
            (planet_image){(last->width + 1) / 2, (last->height + 1) / 2, last->channels, NULL};
        total += sample_count(&last[1]);
    }
    self->bytes = total * sizeof *self->samples;
    uint16_t *next = self->samples = planet_alloc(self->bytes);
    if (!next)
        return PLANET_NO_MEMORY;
    memcpy(next, image->samples, sample_count(image) * sizeof *next);
    for (int level = 0; level < self->count; next += sample_count(&self->levels[level++])) {
        self->levels[level].samples = next;
        if (level > 0)
            halve(&self->levels[level - 1], &self->levels[level], next);
    }
    measure(self, image);
    return run_status();
}

double pyramid_error(const pyramid *self, int level) {
    /* A spline reads three of its own texels away along each axis, and can overshoot by half. */
    return level ? min_d(self->steepest * 9.0 * ((1 << level) + 1), 1) : 0;
}

static inline float4 spline_weights(float t) {
    const float4 cubic = {-0.5F, 1.5F, -1.5F, 0.5F}, square = {1, -2.5F, 2, -0.5F},
                 linear = {-0.5F, 0, 0.5F, 0};
    return ((cubic * t + square) * t + linear) * t + (float4){0, 1, 0, 0};
}

static float beyond_edge(const planet_image *image, image_edges edges, int column, int row,
                         int part) {
    int inner_column = clamp_i(column, 0, image->width - 1),
        inner_row = clamp_i(row, 0, image->height - 1);
    if (edges == EDGES_SPHERE) {
        int mirrored = clamp_i(row < 0           ? -1 - row
                               : row > inner_row ? 2 * inner_row + 1 - row
                                                 : row,
                               0, image->height - 1);
        return texel(image,
                     (column + 2 * image->width + (row == inner_row ? 0 : image->width / 2)) %
                         image->width,
                     mirrored)[part];
    }
    return 2.0F * (float)texel(image, inner_column, inner_row)[part] -
           (float)texel(image, clamp_i(2 * inner_column - column, 0, image->width - 1),
                        clamp_i(2 * inner_row - row, 0, image->height - 1))[part];
}

void image_sample(const planet_image *image, image_edges edges, double right, double down,
                  float out[2]) {
    double x = right * image->width + 7.5, y = down * image->height + 7.5;
    int column = (int)x - 9, row = (int)y - 9;
    size_t step = (size_t)image->channels;
    const float4 across = spline_weights((float)(x - (int)x)),
                 along = spline_weights((float)(y - (int)y));
    bool inside = column >= 0 && row >= 0 && column + 3 < image->width && row + 3 < image->height;
    out[1] = 1;
    for (int part = 0; part < image->channels; part++) {
        float4 sum = {0};
        for (int j = 0; j < 4; j++) {
            float4 line = {0};
            if (inside) {
                const uint16_t *first = texel(image, column, row + j) + part;
                line = __builtin_convertvector(
                    ((int4){first[0], first[step], first[2 * step], first[3 * step]}), float4);
            }
            for (int i = 0; !inside && i < 4; i++)
                line[i] = beyond_edge(image, edges, column + i, row + j, part);
            sum += line * along[j];
        }
        sum *= across;
        out[part] = saturate(((sum[0] + sum[1]) + (sum[2] + sum[3])) * (1.0F / UINT16_MAX));
    }
}
