#include "core/stages/seasonal/seasonal.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/foundations/base/threshold.h"
#include "core/foundations/kernel/wide.h"
#include "core/stages/contracts/budget.h"
#include "core/stages/seasonal/almanac.h"
#include "core/stages/seasonal/sky.h"

/* Features of about 25 km at Earth's size. The climate has none finer. */
#define SMOOTH_FREQUENCY 250

/* Features of about 200 m. */
#define GRAIN_FREQUENCY 3e4

/* Degrees by which the water at the edge of the ice is warmer than its surroundings. */
#define SEA_WARMTH 3.0F

/* Degrees by which a month can warm the sea past its summer. */
#define SEA_THAW 3

/* Life needs so many bars and so much of Earth's sunlight. So many bars close the clouds. */
static const threshold breathable = {0.01F, 0.1F}, sunlit = {0.001F, 0.02F}, clouds_close = {5, 60};

/* The millimetres a year that clouds are measured against at 0 Celsius, and the logarithm that each
 * of up to so many degrees adds to that. */
#define CLOUD_RAIN 550
#define CLOUD_RAIN_GROWTH 0.04F
#define CLOUD_HEAT_LIMIT 40

/* Of a month's lushness, lost for each degree that it is warmer than the year. */
#define WILTING 0.03F

/* The logarithm of the rain that each degree of the recipe's `temperature` adds. */
#define RAIN_PER_DEGREE 0.03F

/* Degrees of latitude for a noise of 1. It stands for the standing waves and the sea's quirks that
 * the model lacks. A height map's climate should be its own and hardly the seed's. */
#define WANDER 19.0F
#define IMPORTED_CHANCE 0.25F

typedef struct seasonal {
    climate_spec spec;
    almanac own;
    almanac presets; /* empty unless a drawn climate is scaled */
    fractal noise;
    fractal grain; /* octaves that add to the mottle alone; often none */
    float warmer, lapse;
    float drier, wetter; /* a factor on the water, and a share of the thirst that is added */
    float viable;
    bool locked;
    float clear, overcast; /* 1 with no air for clouds, and with so much that they close */
} seasonal;

static void init_noise(seasonal *self, const stage_context *context) {
    fractal *noise = &self->noise;
    fractal_init(noise, &self->spec.noise, seed_named(context->seed, "detail"), context->kernel);
    /* Left to fade, the finest octaves would show nothing to someone standing on the ground. */
    int smooth = 0;
    for (int i = 0; i < noise->count; i++) {
        if (noise->frequencies[i] > GRAIN_FREQUENCY)
            noise->weights[i] = max_d(noise->weights[i], self->spec.grain);
        smooth += noise->frequencies[i] <= SMOOTH_FREQUENCY;
    }
    if (smooth < noise->count)
        self->grain = *noise;
    memset(self->grain.weights, 0, (size_t)smooth * sizeof *self->grain.weights);
    noise->count = smooth;
}

static void init_wander(seasonal *self, fractal *wander, const ground *land,
                        const stage_context *context) {
    const planet_noise_spec broad = {
        .octaves = 3, .frequency = 1.9, .lacunarity = 2.2, .persistence = 0.6};
    fractal_init(wander, &broad, seed_named(context->seed, "wander"), context->kernel);
    bool imported = ground_is_mapped(land) && self->spec.winds;
    float chance = imported ? IMPORTED_CHANCE : 1;
    for (int i = 0; i < wander->count; i++)
        wander->weights[i] *= WANDER * chance;
    self->spec.temperature_noise *= chance;
    self->spec.moisture_noise *= chance;
}

static void follow_recipe(seasonal *self, const planet_recipe *recipe, float kept) {
    const climate_spec *spec = &self->spec;
    float pressure = (float)recipe->pressure, air = min_f(air_presence(pressure), 1),
          wetter = (float)recipe->moisture, water = spec->molten ? 1 : kept * air;
    self->warmer = (float)recipe->temperature;
    self->lapse = air * (spec->winds ? EARTH_LAPSE / PER_KM : spec->lapse);
    self->drier = water * (1 + min_f(wetter, 0));
    self->wetter = water * max_f(wetter, 0);
    if (spec->winds)
        self->drier *= (1 + self->wetter) * growth(spec->moisture + RAIN_PER_DEGREE * self->warmer);
    self->viable = smooth_past(breathable, pressure) * smooth_past(sunlit, (float)recipe->sunlight);
    self->locked = recipe->spin == PLANET_SPIN_LOCKED;
    self->clear = 1 - (spec->molten ? air : air * smoothstep(0, 0.2F, kept));
    self->overcast = smooth_past(clouds_close, pressure);
}

static planet_status build(void *state, const climate_spec *spec, const ground *land,
                           const stage_context *context, size_t *bytes) {
    seasonal *self = state;
    const planet_recipe *recipe = context->recipe;
    self->spec = *spec;
    init_noise(self, context);
    fractal wander;
    init_wander(self, &wander, land, context);
    follow_recipe(self, recipe, land->water_kept);
    energy_setting sky = sky_of_recipe(spec, recipe);
    planet_status status = almanac_build(&self->own, &sky, recipe->spin, spec->winds ? land : NULL,
                                         &wander, context->runner, bytes);
    if (status != PLANET_OK || spec->winds || sky_is_presets(spec, recipe))
        return status;
    sky = sky_of_preset(spec, recipe);
    return almanac_build(&self->presets, &sky, PLANET_SPIN_PROGRADE, NULL, NULL, NULL, bytes);
}

static void read_year(const seasonal *self, const almanac *from, const direction_batch *points,
                      float4 *out) {
    chart_places places;
    chart_locate(self->noise.kernel, &from->frame, points, &places);
    chart_read(&from->year, &places, out);
}

static void add_weather(const seasonal *restrict self, const direction_batch *points,
                        const float *restrict height, const float *restrict noise,
                        climate_values *restrict out) {
    float4 year[BATCH];
    read_year(self, &self->own, points, year);
    for (size_t i = 0; i < points->count; i++) {
        float mean = max_f(out->mean[i] + year[i][YEAR_MEAN] + self->warmer, COLDEST),
              summer = mean + year[i][YEAR_SUMMER], thirst = budget_thirst(mean, summer);
        float above = limited(positive(height[i]) / PER_KM - year[i][YEAR_HEIGHT], UPLAND_LIMIT);
        float rain = self->drier * year[i][YEAR_RAIN] *
                         growth(UPLAND_RAIN * above + self->spec.moisture_noise * noise[i]) +
                     0.8F * self->wetter * thirst;
        out->mean[i] = mean;
        out->summer[i] = summer;
        out->rain[i] = rain;
        out->moisture[i] = budget_moisture(rain, thirst);
        out->runoff[i] = budget_runoff(rain, thirst);
        /* The sea keeps the winter's cold far into the summer. */
        out->chill[i] = height[i] < 0 ? mix(mean, summer, 0.6F) + 0.5F * SEA_WARMTH : summer;
    }
}

static void scale_drawn(const seasonal *self, const direction_batch *points,
                        climate_values *restrict out) {
    float4 own[BATCH], presets[BATCH];
    read_year(self, &self->own, points, own);
    read_year(self, &self->presets, points, presets);
    for (size_t i = 0; i < points->count; i++) {
        float ratio = (own[i][YEAR_MEAN] + KELVIN) / (presets[i][YEAR_MEAN] + KELVIN);
        out->mean[i] = (out->mean[i] + KELVIN) * ratio - KELVIN;
        out->summer[i] = positive(own[i][YEAR_SUMMER] - presets[i][YEAR_SUMMER]);
    }
}

static void add_drawn(const seasonal *restrict self, const direction_batch *points,
                      const float *restrict noise, climate_values *restrict out) {
    memset(out->summer, 0, sizeof out->summer);
    if (self->presets.year.texels)
        scale_drawn(self, points, out);
    const climate_spec spec = self->spec;
    float falls = spec.molten ? 0 : 1;
    for (size_t i = 0; i < points->count; i++) {
        float mean = max_f(out->mean[i] + self->warmer, COLDEST), summer = mean + out->summer[i];
        float moisture = saturate(self->drier * (spec.moisture + spec.moisture_noise * noise[i]) +
                                  0.5F * self->wetter);
        float thirst = budget_thirst(mean, summer), rain = budget_rain(moisture, thirst);
        out->mean[i] = mean;
        out->summer[i] = out->chill[i] = summer;
        out->moisture[i] = moisture;
        out->rain[i] = falls * rain;
        out->runoff[i] = budget_runoff(rain, thirst);
    }
}

static void find_year(const seasonal *self, const direction_batch *points, double spacing,
                      const float *restrict height, climate_values *restrict out) {
    const climate_spec spec = self->spec;
    size_t count = points->count;
    float noise[3][BATCH], lapse = self->lapse;
    fractal_evaluate_triple(&self->noise, points, spacing, noise);
    for (size_t i = 0; i < count; i++) {
        float polar = (float)(points->y[i] * points->y[i]);
        out->mean[i] = mix(spec.equator, spec.pole, polar * (0.6F + 0.4F * polar * polar)) -
                       lapse * positive(height[i]) + spec.temperature_noise * noise[0][i];
        out->mottle[i] = noise[2][i];
        out->viable[i] = self->viable;
        out->lush[i] = 0;
    }
    for (size_t i = 0; self->locked && i < count; i++)
        out->viable[i] *= smoothstep(-0.1F, 0.08F, (float)points->x[i]);
    if (spec.winds)
        add_weather(self, points, height, noise[1], out);
    else
        add_drawn(self, points, noise[1], out);
    memcpy(out->temperature, out->mean, count * sizeof *out->mean);
    memcpy(out->rain_now, out->rain, count * sizeof *out->rain);
    if (self->grain.count)
        fractal_evaluate(&self->grain, points, spacing, noise[2]);
    for (size_t i = 0; self->grain.count && i < count; i++)
        out->mottle[i] += noise[2][i];
}
BUILD_WIDE(find_year,
           (const seasonal *self, const direction_batch *points, double spacing,
            const float *restrict height, climate_values *restrict out),
           (self, points, spacing, height, out))

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     const float *height, climate_values *out) {
    const seasonal *self = state;
    WIDE(self->noise.kernel, find_year)(self, points, spacing, height, out);
}

static void turn_to_month(const void *state, const direction_batch *points, const float *height,
                          int month, climate_values *restrict air) {
    const seasonal *self = state;
    const almanac *from = &self->own;
    chart_places places;
    float4 now[BATCH], before[BATCH];
    chart_locate(self->noise.kernel, &from->frame, points, &places);
    chart_read(&from->months[month - 1], &places, now);
    chart_read(&from->months[(month + MONTHS - 2) % MONTHS], &places, before);
    for (size_t i = 0; i < points->count; i++) {
        float mean = air->mean[i], soil = 0.5F * MONTHS * (now[i][MONTH_SOIL] + now[i][MONTH_RAIN]);
        /* Snow takes time to gather and to melt, and the thickest ice outlasts the summer. */
        float land = mean + mix(now[i][MONTH_WARMTH], before[i][MONTH_WARMTH], 0.4F),
              sea = min_f(mean + now[i][MONTH_SEA] + SEA_WARMTH, air->chill[i] + SEA_THAW);
        air->temperature[i] = max_f(mean + now[i][MONTH_WARMTH], COLDEST);
        air->chill[i] = height[i] < 0 ? sea : land;
        air->rain_now[i] = air->rain[i] * now[i][MONTH_RAIN];
        air->lush[i] = limited(soil - 1 - WILTING * now[i][MONTH_WARMTH], 1);
    }
}

static void list_months(const void *state, const direction_batch *points, const climate_values *air,
                        climate_months *restrict out) {
    const seasonal *self = state;
    const almanac *from = &self->own;
    chart_places places;
    chart_locate(self->noise.kernel, &from->frame, points, &places);
    for (int m = 0; m < MONTHS; m++) {
        float4 now[BATCH];
        chart_read(&from->months[m], &places, now);
        for (size_t i = 0; i < points->count; i++) {
            out->temperature[m][i] = max_f(air->mean[i] + now[i][MONTH_WARMTH], COLDEST);
            out->rain[m][i] = air->rain[i] * now[i][MONTH_RAIN];
        }
    }
}

static void find_flows(const void *state, const direction_batch *points, int month,
                       climate_flows *out) {
    const seasonal *self = state;
    const almanac *from = &self->own;
    chart_places places;
    float4 flows[BATCH];
    chart_locate(self->noise.kernel, &from->frame, points, &places);
    chart_read(&from->flows[month], &places, flows);
    for (size_t i = 0; i < points->count; i++) {
        /* The grid's east and north, which shrink to nothing at its poles. */
        vec3 up = batch_get(points, i), east = vec_east(up), north = vec_cross(up, east);
        vec3 own_east = vec_cross(from->frame.pole, up);
        own_east = vec_scale(own_east, 1 / max_d(vec_length(own_east), 0.05));
        double spin = vec_dot(vec_cross(from->frame.prime, from->frame.quarter), from->frame.pole);
        float along = (float)vec_dot(own_east, east), across = (float)vec_dot(own_east, north);
        for (int kind = 0; kind < 2; kind++) {
            float(*to)[BATCH] = kind ? out->current : out->wind;
            float u = flows[i][2 * kind] * (float)spin, v = flows[i][2 * kind + 1];
            to[0][i] = u * along - v * across;
            to[1][i] = u * across + v * along;
        }
    }
}

static void cloudiness(const void *state, const direction_batch *points, int month, float *out) {
    const seasonal *self = state;
    chart_places places;
    float4 year[BATCH], now[BATCH];
    chart_locate(self->noise.kernel, &self->own.frame, points, &places);
    chart_read(&self->own.year, &places, year);
    chart_read(&self->own.months[max_i(month - 1, 0)], &places, now);
    for (size_t i = 0; i < points->count; i++) {
        /* Cold air makes cloud of less water. */
        float season = month ? MONTHS * now[i][MONTH_RAIN] : 1,
              rain = year[i][YEAR_RAIN] * season * self->drier,
              needed = CLOUD_RAIN *
                       growth(CLOUD_RAIN_GROWTH * limited(year[i][YEAR_MEAN], CLOUD_HEAT_LIMIT));
        float cover = self->spec.winds ? 0.42F * budget_moisture(rain, needed) - 0.04F : 0.26F;
        out[i] = mix(cover - 4 * self->clear * self->clear, 1.9F, self->overcast);
    }
}

static void release(void *state) {
    almanac_release(&((seasonal *)state)->own);
    almanac_release(&((seasonal *)state)->presets);
}

static const climate_seasons seasons = {sky_water_kept, turn_to_month, list_months, find_flows};

const climate_stage seasonal_climate = {sizeof(seasonal), build,   evaluate,
                                        cloudiness,       release, &seasons};
