#include "core/noise/fractal.h"
#include "core/terrain/layer.h"

planet_noise_spec layer_noise(const layer_spec *spec, const planet_recipe *recipe) {
    planet_noise_spec noise = spec->main ? recipe->main_noise : spec->noise;
    noise.octaves = min_i(noise.octaves, recipe->main_noise.octaves);
    return noise;
}

static planet_status prepare(void *state, const layer_spec *spec, const layer_context *context) {
    planet_noise_spec noise = layer_noise(spec, context->recipe);
    warped_fractal_init(state, &noise, context->seed, context->kernel);
    return PLANET_OK;
}

static void evaluate(const void *state, const direction_batch *points, double spacing, float *out) {
    warped_fractal_evaluate(state, points, spacing, out);
}

static layer_bounds bounds(const void *state, double spacing) {
    const fractal *base = &((const warped_fractal *)state)->base;
    return (layer_bounds){-fractal_reach(base), fractal_reach(base),
                          fractal_omitted(base, spacing)};
}

const layer_type noise_layer = {sizeof(warped_fractal), prepare, evaluate, bounds};
