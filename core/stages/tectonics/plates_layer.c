/* The crust's raster, with a fractal coast and eroded relief added point by point. */
#include "core/stages/tectonics/plates_layer.h"

#include <stdlib.h>

#include "core/foundations/base/quantile.h"
#include "core/foundations/base/random.h"
#include "core/foundations/kernel/wide.h"
#include "core/foundations/noise/erosion.h"
#include "core/foundations/sphere/cube.h"
#include "core/stages/tectonics/crust.h"

/* Radians inland over which the land reaches its full uplift. */
#define FOOTHILLS 0.035F

/* Features of 40 km at Earth's size. */
#define BROAD_FREQUENCY 161

/* Kilometres: where high ground starts to sag, and the most that it rises beyond. */
#define KNEE 4.0F
#define HEADROOM 3.0F

/* The share of the surface that may differ from a sketch, before the valleys move a little more. */
#define UNLIKE_SKETCH 0.03
enum { SKETCH_TRIES = 9 };

typedef struct plates_state {
    raster crust;
    warped_fractal coast;
    fractal gullies;
    float coast_at;     /* the value of `inland` that gives the ocean asked for */
    float4 least, most; /* of the texels' first parts */
    float most_ragged, most_rugged;
    bool is_drawn;
    float strength; /* of the crust, where 1 bears Earth's mountains */
} plates_state;

static void find_inland(const plates_state *self, const direction_batch *points, double spacing,
                        float4 texels[][RASTER_DEPTH_MAX], float *noise, float *inland) {
    raster_sample(&self->crust, points, texels);
    warped_fractal_evaluate(&self->coast, points, spacing, noise);
    for (size_t i = 0; i < points->count; i++) {
        float smooth = texels[i][0][CRUST_INLAND] - self->coast_at;
        inland[i] = smooth + texels[i][1][CRUST_RAGGED] * noise[i];
    }
}

/* Kilometres: a shelf, a slope and a rise down to the abyss; plains climbing slowly inland. */
static inline float shore_profile(float inland) {
    float ashore = max_f(inland, 0), offshore = max_f(-inland, 0);
    return 0.37F * ashore / (ashore + 0.22F) - 0.24F * offshore / (offshore + 0.016F) -
           3.3F * smoothstep(0.027F, 0.078F, offshore) - 1.3F * smoothstep(0.04F, 0.15F, offshore);
}

static inline float land_share_at(float inland) {
    float rest = 1 - saturate(inland / FOOTHILLS);
    return 1 - rest * rest;
}

static void add_relief(const plates_state *self, const direction_batch *points, double spacing,
                       float4 texels[][RASTER_DEPTH_MAX], const float *land, layer_values *out) {
    batch_subset ashore;
    size_t count = batch_select(points, land, &ashore);
    if (count == 0)
        return;
    float slope[3][BATCH];
    gully_batch carved;
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            slope[axis][i] = texels[ashore.source[i]][1][axis];
    gullies_evaluate(&self->gullies, &ashore.points, spacing, slope, &carved);
    for (size_t i = 0; i < count; i++) {
        size_t at = ashore.source[i];
        float relief = land[at] * texels[at][0][CRUST_RELIEF];
        out->height[at] +=
            PER_KM * (land[at] * texels[at][0][CRUST_UPLIFT] + relief * carved.height[i]);
        out->marks[MARK_CREST][at] = carved.crest[i];
        out->marks[MARK_RUGGED][at] = min_f(relief * (PER_KM / RUGGED_RELIEF), self->most_rugged);
    }
}

/* The height without the land's relief, and how much of that each point takes. */
static void shape_coast(size_t count, const float *inland, const float *floor, float *restrict land,
                        layer_values *restrict out) {
    for (size_t i = 0; i < count; i++) {
        float deep = smoothstep(-0.03F, -0.085F, inland[i]);
        land[i] = land_share_at(inland[i]);
        out->height[i] = PER_KM * (shore_profile(inland[i]) + deep * floor[i]);
        out->marks[MARK_CREST][i] = out->marks[MARK_RUGGED][i] = 0;
    }
}
BUILD_WIDE(shape_coast,
           (size_t count, const float *inland, const float *floor, float *restrict land,
            layer_values *restrict out),
           (count, inland, floor, land, out))

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     layer_values *out) {
    const plates_state *self = state;
    float4 texels[BATCH][RASTER_DEPTH_MAX];
    float noise[BATCH], inland[BATCH], floor[BATCH], land[BATCH];
    find_inland(self, points, spacing, texels, noise, inland);
    int ashore = 0;
    for (size_t i = 0; i < points->count; i++) {
        floor[i] = texels[i][0][CRUST_FLOOR] + 2 * noise[i];
        ashore += inland[i] > 0;
    }
    WIDE(self->crust.kernel, shape_coast)(points->count, inland, floor, land, out);
    out->marked = 1U << MARK_CREST | 1U << MARK_RUGGED;
    if (ashore)
        add_relief(self, points, spacing, texels, land, out);
}

/* Ground above the knee sags under its own weight, so that every seed has peaks like Earth's. */
static void evaluate_sagging(const void *state, const direction_batch *points, double spacing,
                             layer_values *out) {
    float per_km = PER_KM * ((const plates_state *)state)->strength;
    evaluate(state, points, spacing, out);
    for (size_t i = 0; i < points->count; i++) {
        float over = max_f(out->height[i] - KNEE * per_km, 0), load = over / (HEADROOM * per_km);
        out->height[i] -= over - over / sqrtf(1 + load * load);
    }
}

enum { GAUGE_SIZE = 48, GAUGE_CELLS = 6 * GAUGE_SIZE * GAUGE_SIZE };

typedef struct gauge {
    const plates_state *state;
    float inland[GAUGE_CELLS], areas[GAUGE_CELLS];
} gauge;

static planet_status gauge_batch(void *data, size_t index) {
    gauge *self = data;
    direction_batch points;
    float4 texels[BATCH][RASTER_DEPTH_MAX];
    float noise[BATCH];
    cube_cell_batch(GAUGE_SIZE, index, &points, &self->areas[index * BATCH]);
    find_inland(self->state, &points, SURVEY_SPACING, texels, noise, &self->inland[index * BATCH]);
    return PLANET_OK;
}

/* The share of the surface that is not as the sketch has it. */
static double share_unlike(const gauge *measured, const bool *land) {
    double unlike = 0, total = 0;
    for (size_t i = 0; i < GAUGE_CELLS; i++) {
        unlike += (measured->inland[i] > 0) != land[i] ? measured->areas[i] : 0;
        total += measured->areas[i];
    }
    return unlike / total;
}

/* Weakens the coast's broadest octaves, which move it most, until it keeps to the sketch. */
static planet_status keep_to_sketch(plates_state *self, const sketch *drawn, gauge *measured,
                                    const planet_runner *runner) {
    bool land[GAUGE_CELLS];
    for (size_t batch = 0; batch < GAUGE_CELLS / BATCH; batch++) {
        direction_batch points;
        cube_cell_batch(GAUGE_SIZE, batch, &points, &measured->areas[batch * BATCH]);
        for (size_t i = 0; i < BATCH; i++)
            land[batch * BATCH + i] = sketch_has_land(drawn, batch_get(&points, i));
    }
    fractal *noise = &self->coast.base;
    planet_status status = PLANET_OK;
    double most = noise->weights[0] / 2;
    for (int try = 0; try < SKETCH_TRIES && status == PLANET_OK; try++, most *= 0.72) {
        for (int level = 0; level < noise->count; level++)
            noise->weights[level] = min_d(noise->weights[level], most);
        status = planet_run(runner, GAUGE_CELLS / BATCH, gauge_batch, measured);
        if (status == PLANET_OK && share_unlike(measured, land) < UNLIKE_SKETCH)
            break;
    }
    return status;
}

/* Puts the shelf where the sea will be. */
static planet_status place_coast(plates_state *self, double ocean, const sketch *drawn,
                                 const stage_context *context) {
    gauge *measured = malloc(sizeof *measured);
    if (!measured)
        return PLANET_NO_MEMORY;
    measured->state = self;
    planet_status status =
        drawn ? keep_to_sketch(self, drawn, measured, context->runner)
              : planet_run(context->runner, GAUGE_CELLS / BATCH, gauge_batch, measured);
    self->is_drawn = drawn && (context->sea_is_presets || !(context->recipe->ocean > 0));
    if (status == PLANET_OK && !self->is_drawn)
        self->coast_at = weighted_quantile(measured->inland, measured->areas, GAUGE_CELLS, ocean);
    free(measured);
    return status;
}

static void find_extremes(plates_state *self) {
    for (const float4 *texel = self->crust.texels;
         texel < self->crust.texels + 2 * self->crust.count; texel += 2) {
        for (int channel = 0; channel < 4; channel++) {
            self->least[channel] = min_f(self->least[channel], texel[0][channel]);
            self->most[channel] = max_f(self->most[channel], texel[0][channel]);
        }
        self->most_ragged = max_f(self->most_ragged, texel[1][CRUST_RAGGED]);
    }
}

/* Slopes steepen as ridges get smaller until about 10 km, and ease again below that. */
static void init_gullies(fractal *self, const stage_context *context) {
    const planet_noise_spec spec = {.octaves = context->recipe->main_noise.octaves,
                                    .frequency = 24,
                                    .lacunarity = 2.07,
                                    .persistence = 1};
    fractal_init(self, &spec, seed_named(context->seed, "gullies"), context->kernel);
    double ruggedness = context->recipe->ruggedness, weight = 0.5 - 0.2 * ruggedness;
    for (int level = 0; level < self->count; level++) {
        self->weights[level] = weight;
        weight *=
            self->frequencies[level] < 600 ? 0.5 + 0.35 * ruggedness : 0.41 + 0.05 * ruggedness;
    }
}

static void keep_octaves_below(fractal *self, double frequency) {
    while (self->count > 1 && self->frequencies[self->count - 1] > frequency)
        self->count--;
}

static planet_status build(plates_state *self, bool broad, bool shuns_poles,
                           const stage_context *context, size_t *bytes) {
    /* Without a share to meet, or with no sea to fill them, the basins are Earth's. */
    double ocean = context->recipe->ocean > 0 ? context->recipe->ocean : 0.71;
    warped_fractal_init(&self->coast, &context->noise, context->seed, context->kernel);
    fractal_taper(&self->coast.base, 300);
    init_gullies(&self->gullies, context);
    self->most_rugged = broad ? INFINITY : 1;
    if (broad) {
        keep_octaves_below(&self->coast.base, BROAD_FREQUENCY);
        keep_octaves_below(&self->gullies, BROAD_FREQUENCY);
    }
    const planet_image *image = context->recipe->sketch;
    sketch *drawn = image ? malloc(sizeof *drawn) : NULL;
    planet_status status = drawn ? sketch_read(drawn, image) : image ? PLANET_NO_MEMORY : PLANET_OK;
    if (status == PLANET_OK)
        status =
            crust_build(&self->crust, (continent_plan){1 - ocean, shuns_poles}, drawn, context);
    *bytes += raster_bytes(&self->crust);
    if (status == PLANET_OK) {
        find_extremes(self);
        status = place_coast(self, ocean, drawn, context);
    }
    free(drawn);
    return status;
}

static planet_status prepare(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes) {
    (void)spec;
    return build(state, false, true, context, bytes);
}

static planet_status prepare_broad(void *state, const planet_layer *spec,
                                   const stage_context *context, size_t *bytes) {
    (void)spec;
    ((plates_state *)state)->strength = max_f((float)context->recipe->mountains, 1);
    return build(state, context->recipe->rivers, false, context, bytes);
}

static layer_bounds bounds(const void *state, double spacing) {
    const plates_state *self = state;
    double noise = fractal_reach(&self->coast.base),
           ridges = self->most[CRUST_RELIEF] * fractal_reach(&self->gullies);
    double land = self->most[CRUST_UPLIFT] + ridges,
           floor = max_d(-self->least[CRUST_FLOOR], self->most[CRUST_FLOOR]) + 2 * noise;
    /* The steepest that height can change with `inland`: in the foothills, or down the slope. */
    double steepest = max_d(2.5 + 2 * land / FOOTHILLS, 120 + 28 * floor);
    double omitted =
        fractal_omitted(&self->coast.base, spacing) * (self->most_ragged * steepest + 2) +
        fractal_omitted(&self->gullies, spacing) * self->most[CRUST_RELIEF];
    return (layer_bounds){-PER_KM * max_d(4.84 + floor, ridges), PER_KM * max_d(0.5 + land, floor),
                          PER_KM * omitted};
}

static float shore(const void *state) {
    return ((const plates_state *)state)->is_drawn ? 0 : NAN;
}

static void release(void *state) {
    free(((plates_state *)state)->crust.texels);
}

const layer_type plates_layer = {.state_bytes = sizeof(plates_state),
                                 .prepare = prepare,
                                 .evaluate = evaluate,
                                 .bounds = bounds,
                                 .release = release};

const layer_type broad_plates_layer = {.state_bytes = sizeof(plates_state),
                                       .prepare = prepare_broad,
                                       .evaluate = evaluate_sagging,
                                       .bounds = bounds,
                                       .release = release,
                                       .shore = shore};
