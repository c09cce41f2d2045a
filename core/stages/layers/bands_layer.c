/* A gas giant's bands. Each point is traced back along the winds to the latitude that its gas came
 * from, and takes that latitude's value. */
#include "core/foundations/base/random.h"
#include "core/foundations/noise/fractal.h"
#include "core/foundations/noise/storm.h"
#include "core/stages/layers/layers.h"

enum { TRACE_STEPS = 4 };

/* Storms are this many times wider than they are tall. */
#define OVAL 1.7

typedef struct bands_state {
    warped_fractal bands;
    fractal jets, eddies, streaks;
    int storm_count;
    storm storms[PLANET_STORMS_MAX];
    float tones[PLANET_STORMS_MAX];
    double swirl;
    float detail;
} bands_state;

static planet_status prepare(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes) {
    (void)bytes;
    bands_state *self = state;
    uint64_t random = context->seed;
    double frequency = context->noise.frequency;
    warped_fractal_init(&self->bands, &context->noise, random_next(&random), context->kernel);
    fractal_init(&self->jets,
                 &(planet_noise_spec){.octaves = 1, .frequency = 1.3 * frequency, .lacunarity = 2},
                 random_next(&random), context->kernel);
    fractal_init(
        &self->eddies,
        &(planet_noise_spec){
            .octaves = 3, .frequency = 1.5 * frequency, .lacunarity = 2.4, .persistence = 0.5},
        random_next(&random), context->kernel);
    fractal_init(&self->streaks,
                 &(planet_noise_spec){.octaves = context->noise.octaves,
                                      .frequency = 2 * frequency,
                                      .lacunarity = 2.2,
                                      .persistence = 0.45},
                 random_next(&random), context->kernel);
    self->swirl = spec->swirl / frequency;
    self->detail = (float)spec->detail;
    self->storm_count = spec->count;
    for (int i = 0; i < spec->count; i++) {
        double side = random_next(&random) & 1 ? 1 : -1,
               lat = side * (i ? random_between(&random, 12, 58) : random_between(&random, 14, 30));
        double radius =
            i ? random_between(&random, 0.06, 0.15) : random_between(&random, 0.26, 0.4);
        self->storms[i] = (storm){planet_direction(lat, random_between(&random, 0, 360)),
                                  1 / (radius * radius), 2.5 * side};
        self->tones[i] = i == 0 || random_next(&random) % 4 == 0 ? -0.85F : 0.75F;
    }
    return PLANET_OK;
}

/* Each point's value of a noise that depends on its latitude alone. */
static void by_latitude(const fractal *noise, const direction_batch *points, double spacing,
                        float *out) {
    direction_batch line;
    for (size_t i = 0; i < points->count; i++)
        batch_set(&line, i, (vec3){0, points->y[i] * (1 + 0.35 * points->y[i] * points->y[i]), 0});
    batch_seal(&line, points->count);
    fractal_evaluate(noise, &line, spacing, out);
}

/* Eddies are strongest where the jets change direction. */
static void trace_back(const bands_state *self, direction_batch *points) {
    float jets[BATCH], eddies[3][BATCH];
    by_latitude(&self->jets, points, 0, jets);
    fractal_evaluate_triple(&self->eddies, points, 0, eddies);
    for (size_t i = 0; i < points->count; i++) {
        vec3 place = vec_step(batch_get(points, i), (vec3){points->z[i], 0, -points->x[i]},
                              0.42 * self->swirl * jets[i]);
        batch_set(points, i,
                  vec_step(place, (vec3){eddies[0][i], eddies[1][i], eddies[2][i]},
                           self->swirl * (0.06 + 0.36 * bump(jets[i], 0, 0.3F))));
    }
    batch_normalize(points);
}

/* Winds the points round a storm, and draws its oval into `cover` and `tone`. */
static void enter_storm(const storm *vortex, float own_tone, direction_batch *points, float *cover,
                        float *tone) {
    for (size_t i = 0; i < points->count; i++)
        points->y[i] = vortex->eye.y + (points->y[i] - vortex->eye.y) * OVAL;
    for (size_t i = 0; i < points->count; i++) {
        vec3 offset = vec_sub(batch_get(points, i), vortex->eye);
        float inside =
            0.85F * smoothstep(0.36F, 0.14F, (float)(vec_dot(offset, offset) * vortex->tightness));
        tone[i] = mix(tone[i], own_tone, inside);
        cover[i] = mix(cover[i], 1, inside);
    }
    storm_swirl(vortex, points);
    for (size_t i = 0; i < points->count; i++)
        points->y[i] = vortex->eye.y + (points->y[i] - vortex->eye.y) * (1 / OVAL);
}

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     layer_values *out) {
    const bands_state *self = state;
    direction_batch source = *points;
    float cover[BATCH] = {0}, tone[BATCH] = {0}, streaks[BATCH];
    for (int i = 0; i < self->storm_count; i++)
        enter_storm(&self->storms[i], self->tones[i], &source, cover, tone);
    for (int step = 0; step < TRACE_STEPS; step++)
        trace_back(self, &source);
    direction_batch warped;
    by_latitude(&self->bands.base, warped_points(&self->bands, &source, &warped), spacing,
                out->height);
    for (size_t i = 0; i < points->count; i++)
        source.y[i] *= 3;
    fractal_evaluate(&self->streaks, &source, spacing, streaks);
    for (size_t i = 0; i < points->count; i++)
        out->height[i] = clamp_f(
            2.6F * out->height[i] * (1 - cover[i]) + tone[i] + self->detail * streaks[i], -1, 1);
}

static layer_bounds bounds(const void *state, double spacing) {
    const bands_state *self = state;
    return (layer_bounds){-1, 1,
                          2.6 * fractal_omitted(&self->bands.base, spacing) +
                              self->detail * fractal_omitted(&self->streaks, spacing)};
}

const layer_type bands_layer = {
    .state_bytes = sizeof(bands_state), .prepare = prepare, .evaluate = evaluate, .bounds = bounds};
