#include "core/stages/seasonal/chart.h"

#include "core/foundations/kernel/wide.h"

chart_frame chart_frame_for(planet_spin spin) {
    const vec3 prime = {1, 0, 0}, east = {0, 0, -1}, north = {0, 1, 0};
    if (spin == PLANET_SPIN_LOCKED)
        return (chart_frame){east, north, prime};
    return (chart_frame){prime, spin == PLANET_SPIN_RETROGRADE ? vec_scale(east, -1) : east, north};
}

/* The angle of (x, y) in the first quadrant, as a share of it, to within 0.00001. */
static inline float quadrant_share(float y, float x) {
    float t = (y - x) / (y + x + 1e-20F), t2 = t * t;
    return 0.5F + t * (0.6365346F + t2 * (-0.2102752F +
                                          t2 * (0.1146814F + t2 * (-0.0542048F + t2 * 0.013264F))));
}

static inline float along(vec3 axis, const direction_batch *points, size_t i) {
    return (float)vec_dot(axis, batch_get(points, i));
}

static void locate(const chart_frame *frame, const direction_batch *restrict points,
                   chart_places *restrict out) {
    const chart_frame axes = *frame;
    out->count = points->count;
    for (size_t i = 0; i < points->count; i++) {
        float x = along(axes.prime, points, i), y = along(axes.quarter, points, i),
              z = along(axes.pole, points, i);
        float from_back = 1 + copysignf(1 - quadrant_share(fabsf(y), fabsf(x)), x);
        out->round[i] = 0.5F - 0.25F * copysignf(from_back, y);
        out->up[i] = 0.5F + 0.5F * copysignf(quadrant_share(fabsf(z), sqrtf(x * x + y * y)), z);
    }
}
BUILD_WIDE(locate,
           (const chart_frame *frame, const direction_batch *restrict points,
            chart_places *restrict out),
           (frame, points, out))

void chart_locate(const noise_kernel *kernel, const chart_frame *frame,
                  const direction_batch *points, chart_places *out) {
    WIDE(kernel, locate)(frame, points, out);
}

planet_status chart_init(chart *self, int columns, int rows, size_t *bytes) {
    size_t size = (size_t)(columns + 2) * (size_t)(rows + 2) * sizeof(float4);
    *self = (chart){columns, rows, planet_alloc(size)};
    *bytes += size;
    return self->texels ? PLANET_OK : PLANET_NO_MEMORY;
}

static void even_out(const chart *self, int row, float share) {
    float4 sum = {0}, *texels = chart_texel(self, row, 0);
    for (int column = 0; column < self->columns; column++)
        sum += texels[column];
    for (int column = 0; column < self->columns; column++)
        texels[column] = mix4(sum / (float)self->columns, texels[column], 1 - share);
}

void chart_seal(const chart *self) {
    int last = self->rows - 1;
    for (int row = 0; row < 2; row++) {
        even_out(self, row, row ? 0.4F : 1);
        even_out(self, last - row, row ? 0.4F : 1);
    }
    for (int row = 0; row <= last; row++) {
        *chart_texel(self, row, -1) = *chart_texel(self, row, self->columns - 1);
        *chart_texel(self, row, self->columns) = *chart_texel(self, row, 0);
    }
    size_t row_bytes = (size_t)(self->columns + 2) * sizeof(float4);
    memcpy(chart_texel(self, -1, -1), chart_texel(self, 0, -1), row_bytes);
    memcpy(chart_texel(self, last + 1, -1), chart_texel(self, last, -1), row_bytes);
}

/* The texel that a share of the way falls in, and the weights of those before and after it. */
static inline int spline(float share, int cells, float *before, float *after) {
    /* The factor keeps a share of 1 inside the last texel. */
    float position = share * ((float)cells * 0.999999F);
    int middle = (int)position;
    float onward = position - (float)middle;
    *before = 0.5F * (1 - onward) * (1 - onward);
    *after = 0.5F * onward * onward;
    return middle;
}

static inline float4 blend(float4 first, float4 middle, float4 last, float before, float after) {
    return first * before + middle * (1 - before - after) + last * after;
}

void chart_read(const chart *self, const chart_places *restrict places, float4 *restrict out) {
    float west[BATCH], east[BATCH], south[BATCH], north[BATCH];
    int corner[BATCH], columns = self->columns, rows = self->rows, span = columns + 2;
    for (size_t i = 0; i < places->count; i++)
        corner[i] = spline(places->up[i], rows, &south[i], &north[i]) * span +
                    spline(places->round[i], columns, &west[i], &east[i]);
    for (size_t i = 0; i < places->count; i++) {
        const float4 *texel = self->texels + corner[i];
        float4 lines[3];
        for (int line = 0; line < 3; line++, texel += span)
            lines[line] = blend(texel[0], texel[1], texel[2], west[i], east[i]);
        out[i] = blend(lines[0], lines[1], lines[2], south[i], north[i]);
    }
}
