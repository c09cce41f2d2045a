#include "core/foundations/noise/erosion.h"
#include "core/stages/layers/layers.h"

typedef struct noise_state {
    warped_fractal noise;
    float erosion, terraces;
} noise_state;

/* A terrace's riser takes this share of its width. */
#define RISER 0.3F

static planet_status prepare(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes) {
    (void)bytes;
    noise_state *self = state;
    warped_fractal_init(&self->noise, &context->noise, context->seed, context->kernel);
    fractal_taper(&self->noise.base, max_d(300, 32 * context->noise.frequency));
    self->erosion = (float)spec->erosion;
    self->terraces = (float)spec->terraces;
    return PLANET_OK;
}

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     layer_values *out) {
    const noise_state *self = state;
    direction_batch room;
    const direction_batch *moved = warped_points(&self->noise, points, &room);
    if (self->erosion > 0)
        damped_evaluate(&self->noise.base, moved, spacing, self->erosion, out->height);
    else
        fractal_evaluate(&self->noise.base, moved, spacing, out->height);
    float steps = self->terraces;
    for (size_t i = 0; steps > 0 && i < points->count; i++) {
        float level = out->height[i] * steps, below = (float)((int)(level + 1024) - 1024);
        float stepped = below + smoothstep(0.5F - RISER / 2, 0.5F + RISER / 2, level - below);
        out->height[i] = mix(level, stepped, 0.85F) / steps;
    }
}

static layer_bounds bounds(const void *state, double spacing) {
    const noise_state *self = state;
    double reach = fractal_reach(&self->noise.base),
           omitted = fractal_omitted(&self->noise.base, spacing);
    if (self->terraces > 0) {
        reach += 0.5 / self->terraces;
        omitted = min_d(omitted * 1.5 / RISER, omitted + 1 / self->terraces);
    }
    return (layer_bounds){-reach, reach, omitted};
}

const layer_type noise_layer = {
    .state_bytes = sizeof(noise_state), .prepare = prepare, .evaluate = evaluate, .bounds = bounds};
