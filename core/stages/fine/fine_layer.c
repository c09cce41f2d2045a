#include "core/stages/fine/fine_layer.h"

#include "core/foundations/base/random.h"
#include "core/stages/fine/pattern.h"

/* MARK_RUGGED for hills of weight 1. */
#define HILLS_RUGGED 0.6F

typedef struct fine_state {
    const pattern *kind;
    pattern_state drawn;
    float shade;
    float rugged; /* of hills; below 0 for the other patterns */
} fine_state;

static planet_status prepare(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes) {
    static const pattern *const patterns[PLANET_PATTERN_COUNT] = {
        &hills_pattern,    &hummocks_pattern, &craters_pattern,
        &boulders_pattern, &dunes_pattern,    &ridges_pattern};
    (void)bytes;
    fine_state *self = state;
    const pattern *kind = self->kind = patterns[spec->pattern];
    pattern_state *drawn = &self->drawn;
    bool hills = spec->pattern == PLANET_PATTERN_HILLS;
    self->shade = (float)spec->shade;
    self->rugged = hills ? HILLS_RUGGED * fabsf((float)spec->weight) : -1;
    drawn->density = (float)spec->density;
    drawn->seed = seed_named(context->seed, "pattern");
    uint64_t random = drawn->seed;
    for (int i = 0; i < FACETS; i++)
        drawn->ways[i] = random_direction(&random);
    /* Rivers cut hills of their own, as deep as MARK_RUGGED asks. */
    planet_noise_spec noise = {.noise = kind->basis,
                               .octaves =
                                   hills && context->recipe->rivers ? 0 : context->noise.octaves,
                               .frequency = 1 / (kind->cell * spec->size * DEGREE),
                               .lacunarity = kind->lacunarity,
                               .persistence = 1};
    fractal *lattice = &drawn->lattice;
    fractal_init(lattice, &noise, context->seed, context->kernel);
    lattice->shape_reach = kind->reach;
    for (int level = 0; level < lattice->count; level++) {
        double cell = 1 / lattice->frequencies[level];
        lattice->weights[level] = cell * kind->steepness(level, cell);
    }
    noise = (planet_noise_spec){
        .octaves = 2, .frequency = noise.frequency / 6, .lacunarity = 2.4, .persistence = 0.6};
    fractal_init(&drawn->broad, &noise, random, context->kernel);
    return PLANET_OK;
}

/* The spacing that a plain noise would need, to show as much. */
static double spacing_for(const fine_state *self, double spacing) {
    return self->kind->samples * max_d(spacing, FINEST_SPACING);
}

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     layer_values *out) {
    const fine_state *self = state;
    memset(out->height, 0, sizeof out->height);
    if (self->rugged >= 0) {
        for (size_t i = 0; i < points->count; i++)
            out->marks[MARK_RUGGED][i] = self->rugged;
        memset(out->marks[MARK_CREST], 0, sizeof out->marks[MARK_CREST]);
        out->marked = 1U << MARK_RUGGED | 1U << MARK_CREST;
    }
    if (points->count == 0 || pattern_kept(&self->drawn, 0, spacing_for(self, spacing)) == 0)
        return;
    memset(out->marks[MARK_SHADE], 0, sizeof out->marks[MARK_SHADE]);
    self->kind->draw(&self->drawn, points, spacing_for(self, spacing), out);
    for (size_t i = 0; i < points->count; i++)
        out->marks[MARK_SHADE][i] *= self->shade;
    out->marked |= 1U << MARK_SHADE;
}

static layer_bounds bounds(const void *state, double spacing) {
    const fine_state *self = state;
    const fractal *lattice = &self->drawn.lattice;
    double reach = fractal_reach(lattice);
    return (layer_bounds){-reach, reach,
                          fractal_omitted(lattice, spacing_for(self, spacing)) -
                              fractal_omitted(lattice, spacing_for(self, 0))};
}

const layer_type fine_layer = {.state_bytes = sizeof(fine_state),
                               .fine = true,
                               .prepare = prepare,
                               .evaluate = evaluate,
                               .bounds = bounds};
