#include "core/stages/zonal/zonal.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/stages/zonal/weather.h"

typedef struct zonal {
    climate_spec spec; /* with the recipe's shifts applied */
    float rain;        /* scales the weather's moisture */
    fractal noise;
    raster weather; /* empty without winds */
} zonal;

/* Features of about 200 m at Earth's size. */
#define GRAIN_FREQUENCY 3e4

/* The yearly sunlight's contrast between equator and pole follows the second Legendre polynomial
 * of the tilt: it vanishes near 55 degrees, and beyond that the poles are the warmer. */
static double sunlight_contrast(double tilt) {
    double sine, cosine;
    sin_cos_degrees(tilt, &sine, &cosine);
    return 3 * cosine * cosine - 1;
}

static planet_status build(void *state, const climate_spec *spec, const ground *land,
                           const stage_context *context, size_t *bytes) {
    zonal *self = state;
    const planet_recipe *recipe = context->recipe;
    float mean = mix(spec->equator, spec->pole, 0.3F), wetter = (float)recipe->moisture;
    float contrast = (float)(sunlight_contrast(recipe->tilt) / sunlight_contrast(EARTH_TILT));
    self->spec = *spec;
    self->spec.equator = mix(mean, spec->equator, contrast) + (float)recipe->temperature;
    self->spec.pole = mix(mean, spec->pole, contrast) + (float)recipe->temperature;
    /* With winds, the driest and wettest places keep their pattern to the last. */
    self->spec.moisture += spec->winds ? 0.7F * max_f(wetter, 0) : 0.5F * wetter;
    self->rain = wetter < 0 ? 1 + 0.9F * wetter : 1 - 0.5F * wetter;
    fractal_init(&self->noise, &spec->noise, seed_named(context->seed, "detail"), context->kernel);
    /* Left to fade, the finest octaves would show nothing to someone standing on the ground. */
    for (int i = 0; i < self->noise.count; i++)
        if (self->noise.frequencies[i] > GRAIN_FREQUENCY)
            self->noise.weights[i] = max_d(self->noise.weights[i], spec->grain);
    planet_status status = spec->winds ? weather_build(&self->weather, land, context) : PLANET_OK;
    *bytes += raster_bytes(&self->weather);
    return status;
}

static void release(void *state) {
    free(((zonal *)state)->weather.texels);
}

static void add_weather(const zonal *self, const direction_batch *points,
                        climate_values *restrict out) {
    float4 texels[BATCH][RASTER_DEPTH_MAX];
    raster_sample(&self->weather, points, texels);
    for (size_t i = 0; i < points->count; i++) {
        out->temperature[i] += texels[i][0][WEATHER_WARMTH];
        out->summer[i] = out->temperature[i] + texels[i][0][WEATHER_SUMMER];
        out->moisture[i] += self->rain * texels[i][0][WEATHER_MOISTURE];
    }
}

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     const float *restrict height, climate_values *restrict out) {
    const zonal *self = state;
    float noise[3][BATCH];
    fractal_evaluate_triple(&self->noise, points, spacing, noise);
    const climate_spec spec = self->spec;
    for (size_t i = 0; i < points->count; i++) {
        float polar = (float)(points->y[i] * points->y[i]);
        out->summer[i] = out->temperature[i] =
            mix(spec.equator, spec.pole, polar * (0.6F + 0.4F * polar * polar)) -
            spec.lapse * max_f(height[i], 0) + spec.temperature_noise * noise[0][i];
        out->moisture[i] = spec.moisture + spec.moisture_noise * noise[1][i];
        out->mottle[i] = noise[2][i];
    }
    if (spec.winds)
        add_weather(self, points, out);
    for (size_t i = 0; i < points->count; i++)
        out->moisture[i] = saturate(out->moisture[i]);
    memcpy(out->mean, out->temperature, points->count * sizeof *out->mean);
}

static void cloudiness(const void *state, const direction_batch *points, int month, float *out) {
    (void)month;
    const zonal *self = state;
    float4 texels[BATCH][RASTER_DEPTH_MAX];
    if (self->spec.winds)
        raster_sample(&self->weather, points, texels);
    for (size_t i = 0; i < points->count; i++)
        out[i] = self->spec.winds ? 0.4F * texels[i][0][WEATHER_MOISTURE] - 0.02F : 0.26F;
}

const climate_stage zonal_climate = {sizeof(zonal), build, evaluate, cloudiness, release, NULL};
