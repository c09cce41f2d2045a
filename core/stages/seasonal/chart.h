/* Values on a grid of latitude and longitude, read back smoothly. */
#ifndef CORE_STAGES_SEASONAL_CHART_H
#define CORE_STAGES_SEASONAL_CHART_H

#include "core/foundations/kernel/kernel.h"

/* The grid's own axes: towards its longitudes 0 and 90, and its north pole. */
typedef struct chart_frame {
    vec3 prime, quarter, pole;
} chart_frame;

chart_frame chart_frame_for(planet_spin spin);

/* Shares of the way round from longitude 0, and up from the south pole. */
typedef struct chart_places {
    float round[BATCH], up[BATCH];
    size_t count;
} chart_places;

void chart_locate(const noise_kernel *kernel, const chart_frame *frame,
                  const direction_batch *points, chart_places *out);

typedef struct chart {
    int columns, rows;
    float4 *texels; /* with a margin of one all round; free() it */
} chart;

planet_status chart_init(chart *self, int columns, int rows, size_t *bytes);

static inline float4 *chart_texel(const chart *self, int row, int column) {
    return &self->texels[(row + 1) * (self->columns + 2) + column + 1];
}

/* Once the texels are set: brings each pole to one value, and fills the margin. */
void chart_seal(const chart *self);

/* A quadratic B-spline, which keeps sums and never leaves the range of the texels. */
void chart_read(const chart *self, const chart_places *places, float4 *out);

#endif
