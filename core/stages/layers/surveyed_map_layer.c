/* A height map as edition 2 takes it. Edition 1's layer reads the pixels, from a copy whose poles
 * are no sharper than its equator. A survey of it then says how rugged each place is, for the
 * valleys and the noise, and gives a plain sea a shelf and a floor. */
#include <stdlib.h>

#include "core/foundations/base/quantile.h"
#include "core/foundations/base/threshold.h"
#include "core/foundations/noise/fractal.h"
#include "core/stages/layers/layers.h"
#include "core/stages/layers/map_survey.h"

#define RAW_METRE (PER_KM / 1000)

/* Metres. A plain that lies between these is a sea, and any other is just as it says. */
#define LOWEST_PLAIN_SEA (-200)
#define HIGHEST_PLAIN_SEA 50

/* A made-up floor's raw depths, and the radians offshore between which it falls. */
#define SHALLOWS (0.02F * PER_KM)
#define SHELF (0.13F * PER_KM)
#define ABYSS (4 * PER_KM)
#define SLOPE_TOP 0.016F
#define SLOPE_FOOT 0.075F

/* Of a pixel over the plain sea's. */
static const threshold in_shallows = {0.9F * GREY_STEP, 0.1F * GREY_STEP},
                       on_floor = {16 * GREY_STEP, 6 * GREY_STEP}, has_detail = {0, 8 * GREY_STEP};

/* From valley floors to ridges, over the survey's roughness. */
#define RELIEF_PER_ROUGHNESS 4.5F

/* Valleys wear away this share of the relief, and this raw height besides. Both are added first, so
 * that the land keeps the map's mean height. A coast rises by no more than the third share. */
#define WORN_RELIEF 0.3F
#define WORN_ANYWHERE (0.1F * PER_KM)
#define MOST_RAISED 0.6F

/* So much of `detail` is shared out by the relief, in full at the second, which is raw. */
#define USUAL_DETAIL 0.02F
#define DETAILED_RELIEF (1.5F * PER_KM)

/* Raw. A sea floor this deep has none of its shore's relief. */
#define CALM_DEPTH (0.02F * PER_KM)

/* Valleys make their own features of less than 40 km, at Earth's size. */
#define BROAD_FREQUENCY 161

typedef struct surveyed_map {
    void *pixels;        /* heightmap_layer's state */
    float scale, middle; /* from its heights to raw ones */
    float plain_sea;     /* its height there; NaN for none */
    float sea;           /* as the pixels have it, plain or not */
    float detail, weight, worn;
    bool replaces;
    warped_fractal noise;
    graticule relief, inland; /* the second only with a plain sea */
} surveyed_map;

/* Each row is blurred across as many pixels as match the height of one. */
static planet_status round_poles(const planet_image *image, uint16_t *out) {
    size_t width = (size_t)image->width, channels = (size_t)image->channels;
    float *ring = malloc(2 * width * sizeof *ring);
    if (!ring)
        return PLANET_NO_MEMORY;
    memcpy(out, image->samples, width * channels * (size_t)image->height * sizeof *out);
    for (int row = 0; row < image->height; row++, out += width * channels) {
        double sine, cosine;
        sin_cos_degrees(90 - (row + 0.5) * 180 / image->height, &sine, &cosine);
        float across = min_f((float)(0.7 / cosine), (float)width);
        for (size_t channel = 0; across > 1 && channel < channels; channel++) {
            for (size_t x = 0; x < width; x++)
                ring[x] = out[x * channels + channel];
            ring_blur(ring, image->width, across, ring + width);
            ring_blur(ring + width, image->width, across, ring);
            for (size_t x = 0; x < width; x++)
                out[x * channels + channel] = (uint16_t)(ring[x] + 0.5F);
        }
    }
    free(ring);
    return PLANET_OK;
}

static planet_status read_pixels(surveyed_map *self, planet_layer spec,
                                 const stage_context *context, size_t *bytes) {
    planet_image image = *spec.images[0];
    uint16_t *copy = NULL;
    planet_status status = PLANET_OK;
    if (!spec.images[1] && image.height != PLANET_FACE_COUNT * image.width) {
        copy = planet_alloc((size_t)image.width * (size_t)image.height * (size_t)image.channels *
                            sizeof *copy);
        status = copy ? round_poles(&image, copy) : PLANET_NO_MEMORY;
        image.samples = copy;
    }
    spec.images[0] = &image;
    spec.detail = 0;
    self->pixels = calloc(1, heightmap_layer.state_bytes);
    *bytes += heightmap_layer.state_bytes;
    if (status == PLANET_OK)
        status = self->pixels ? heightmap_layer.prepare(self->pixels, &spec, context, bytes)
                              : PLANET_NO_MEMORY;
    free(copy);
    return status;
}

/* `levelled` if the recipe has a sea level, which is on the raw scale as it stands. */
static void choose_scale(surveyed_map *self, const planet_layer *spec, bool levelled, float plain) {
    bool in_metres = spec->low != spec->high;
    self->scale = in_metres ? (float)(spec->high - spec->low) * (RAW_METRE / 2) : 1;
    self->middle = (float)(spec->high + spec->low) * (RAW_METRE / 2);
    float metres = (self->middle + self->scale * plain) / RAW_METRE;
    self->plain_sea =
        !in_metres || (metres > LOWEST_PLAIN_SEA && metres < HIGHEST_PLAIN_SEA) ? plain : NAN;
    if (isnan(self->plain_sea) || (levelled && !in_metres))
        return;
    /* Black to white is then the sea to Earth's summits, unless the layer says otherwise. */
    self->scale = in_metres ? self->scale : 0.5F;
    self->middle = in_metres ? self->middle - max_f(metres, 0) * RAW_METRE : -0.5F * plain;
}

/* As the pixels have it, and near enough. */
static float sea_height(const surveyed_map *self, const map_survey *seen, const planet_layer *spec,
                        const planet_recipe *recipe) {
    if (!isnan(self->plain_sea) || recipe->ocean == 0 || spec->weight <= 0)
        return isnan(self->plain_sea) ? -1 : self->plain_sea;
    if (isnan(recipe->ocean))
        return ((float)((recipe->sea_level - spec->offset) / spec->weight) - self->middle) /
               self->scale;
    return weighted_quantile(seen->heights.cells, seen->areas.cells, GRATICULE_CELLS,
                             recipe->ocean);
}

static planet_status survey(surveyed_map *self, const planet_layer *spec,
                            const stage_context *context) {
    map_survey *seen = planet_alloc(sizeof *seen);
    planet_status status =
        seen ? map_survey_take(seen, self->pixels, context->runner) : PLANET_NO_MEMORY;
    if (status == PLANET_OK) {
        bool floods = self->replaces && context->recipe->ocean != 0;
        choose_scale(self, spec, isnan(context->recipe->ocean),
                     floods ? map_survey_plain_sea(seen) : NAN);
        self->sea = sea_height(self, seen, spec, context->recipe);
        map_survey_roughness(seen, self->sea, &self->relief);
    }
    if (status == PLANET_OK && !isnan(self->plain_sea))
        status = map_survey_coast(seen, self->plain_sea, &self->inland);
    free(seen);
    return status;
}

static planet_status prepare(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes) {
    surveyed_map *self = state;
    self->detail = (float)spec->detail;
    self->weight = fabsf((float)spec->weight);
    self->replaces = spec->blend == PLANET_BLEND_ALPHA || context->is_lowest;
    self->worn = self->replaces && context->recipe->rivers ? MOST_RAISED : 0;
    warped_fractal_init(&self->noise, &context->noise, context->seed, context->kernel);
    fractal *noise = &self->noise.base;
    while (context->recipe->rivers && noise->count > 1 &&
           noise->frequencies[noise->count - 1] > BROAD_FREQUENCY)
        noise->count--;
    planet_status status = read_pixels(self, *spec, context, bytes);
    return status == PLANET_OK ? survey(self, spec, context) : status;
}

/* `above` is in the pixels' heights, from the plain sea's. */
static float made_up_depth(float above, float offshore, float noise) {
    float shelf = SHELF * saturate(offshore / SLOPE_TOP),
          deep = ABYSS * (1 + 0.5F * noise) * smoothstep(SLOPE_TOP, SLOPE_FOOT, offshore);
    return SHALLOWS * smooth_past(in_shallows, above) +
           (shelf + deep) * smooth_past(on_floor, above);
}

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     layer_values *out) {
    const surveyed_map *self = state;
    float noise[BATCH];
    warped_fractal_evaluate(&self->noise, points, spacing, noise);
    heightmap_layer.evaluate(self->pixels, points, spacing, out);
    float usual = min_f(self->detail, USUAL_DETAIL);
    for (size_t i = 0; i < points->count; i++) {
        double lat, lon;
        planet_lat_lon(batch_get(points, i), &lat, &lon);
        float pixel = out->height[i],
              relief = RELIEF_PER_ROUGHNESS * self->scale * graticule_read(&self->relief, lat, lon);
        float detail = self->detail - usual + usual * min_f(relief / DETAILED_RELIEF, 1);
        float height = self->middle + self->scale * pixel,
              ashore = max_f(self->scale * (pixel - self->sea), 0);
        height += min_f(WORN_RELIEF * relief + WORN_ANYWHERE, self->worn * ashore);
        if (!isnan(self->plain_sea)) {
            float above = pixel - self->plain_sea;
            detail *= smooth_past(has_detail, above);
            height -= made_up_depth(above, -graticule_read(&self->inland, lat, lon), noise[i]);
        }
        out->height[i] = height + detail * noise[i];
        /* A shallow sea beside a range would else be raised into islands. */
        relief *= smoothstep(-CALM_DEPTH, 0, self->scale * (pixel - self->sea));
        out->marks[MARK_RUGGED][i] = min_f(relief * self->weight / RUGGED_RELIEF, 1.3F);
        out->marks[MARK_CREST][i] = 0;
    }
    out->marked = self->replaces ? 1U << MARK_RUGGED | 1U << MARK_CREST : 0;
}

static layer_bounds bounds(const void *state, double spacing) {
    const surveyed_map *self = state;
    layer_bounds pixels = heightmap_layer.bounds(self->pixels, spacing);
    double reach = fractal_reach(&self->noise.base),
           faded = fractal_omitted(&self->noise.base, spacing);
    double depth = isnan(self->plain_sea) ? 0 : SHALLOWS + SHELF + ABYSS * (1 + 0.5 * reach);
    /* Where the pixels are blurred, so is the coast that the floor gives way at. */
    double shifted =
        depth > 0 ? ABYSS * faded + (pixels.omitted > 0 ? depth + self->detail * reach : 0) : 0;
    return (layer_bounds){self->middle + self->scale * pixels.low - self->detail * reach - depth,
                          self->middle + self->scale * pixels.high + self->detail * reach +
                              self->worn * self->scale * max_d(pixels.high - self->sea, 0),
                          max_d(self->scale, 1) * (1 + self->worn) * pixels.omitted +
                              self->detail * faded + shifted};
}

static float shore(const void *state) {
    const surveyed_map *self = state;
    return self->middle + self->scale * self->plain_sea;
}

static void release(void *state) {
    surveyed_map *self = state;
    if (self->pixels)
        heightmap_layer.release(self->pixels);
    free(self->pixels);
}

const layer_type surveyed_map_layer = {.state_bytes = sizeof(surveyed_map),
                                       .partial = true,
                                       .prepare = prepare,
                                       .evaluate = evaluate,
                                       .bounds = bounds,
                                       .release = release,
                                       .shore = shore};
