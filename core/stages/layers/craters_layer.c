/* Craters at every scale. Each octave has as many as cover the same area, which is a power law. */
#include "core/foundations/noise/fractal.h"
#include "core/stages/layers/layers.h"

typedef struct craters_state {
    fractal lattice;
    float density, rays;
} craters_state;

static planet_status prepare(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes) {
    (void)bytes;
    craters_state *self = state;
    const planet_noise_spec noise = {.noise = PLANET_NOISE_PERLIN,
                                     .octaves = context->noise.octaves,
                                     .frequency = CRATER_WIDEST / (spec->size * DEGREE),
                                     .lacunarity = 2,
                                     .persistence = 1};
    fractal_init(&self->lattice, &noise, context->seed, context->kernel);
    self->lattice.shape_reach = CRATER_PILE;
    /* Large craters are shallow for their size; small ones are all one shape. */
    double weight = 1;
    for (int level = 0; level < self->lattice.count; level++) {
        self->lattice.weights[level] = weight;
        weight *= level < 3 ? 0.66 : level < 6 ? 0.52 : 0.48;
    }
    self->density = (float)spec->density;
    self->rays = (float)spec->rays;
    return PLANET_OK;
}

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     layer_values *out) {
    const craters_state *self = state;
    const fractal *lattice = &self->lattice;
    lattice_batch placed;
    crater_batch land = {0};
    lattice->kernel->place(&lattice->frame, points, &placed);
    fractal_rotate(lattice, points, land.up);
    float rays = self->rays;
    /* A crater is about a third of its cell, so it needs closer samples than a noise does. */
    for (int level = 0; level < lattice->count && fractal_weight(lattice, level, 2 * spacing) > 0;
         level++, rays *= 0.88F) {
        octave ripples = lattice->octaves[level];
        ripples.scale *= 4;
        ripples.fine = true;
        memset(land.wobble, 0, sizeof land.wobble);
        lattice->kernel->add_octave(&placed, &ripples, &lattice->shape, 0.13F, land.wobble);
        const crater_weights weights = {
            fractal_weight(lattice, level, 2 * spacing),
            rays * (float)detail_kept(lattice->frequencies[level], 2 * spacing),
            (float)(0.5 / lattice->frequencies[level]), self->density,
            saturate(1.3F - 0.3F * (float)level)};
        lattice->kernel->add_crater_octave(&placed, &lattice->octaves[level], &weights, &land);
    }
    memcpy(out->height, land.height, sizeof land.height);
    memcpy(out->marks[MARK_SHADE], land.shade, sizeof land.shade);
    out->marked = 1U << MARK_SHADE;
}

static layer_bounds bounds(const void *state, double spacing) {
    const fractal *lattice = &((const craters_state *)state)->lattice;
    return (layer_bounds){-fractal_reach(lattice), fractal_reach(lattice) / 2,
                          fractal_omitted(lattice, 2 * spacing)};
}

const layer_type craters_layer = {.state_bytes = sizeof(craters_state),
                                  .prepare = prepare,
                                  .evaluate = evaluate,
                                  .bounds = bounds};
