/* Temperature and moisture at a point. */
#ifndef CORE_STAGES_ZONAL_CLIMATE_H
#define CORE_STAGES_ZONAL_CLIMATE_H

#include "core/stages/zonal/weather.h"

#define EARTH_TILT 23.4

typedef struct climate_spec {
    float equator, pole;     /* Celsius at sea level, at Earth's tilt */
    float lapse;             /* Celsius lost over a normalised height of 1 */
    float temperature_noise; /* Celsius for a noise value of 1 */
    float moisture, moisture_noise;
    planet_noise_spec noise; /* a simplex fbm; no octaves for none */
    float grain;             /* the least weight of the noise's finest octaves */
    bool winds;              /* adds the weather's moisture, warmth and seasons */
} climate_spec;

/* Starts zeroed. */
typedef struct climate {
    climate_spec spec;    /* with the recipe's shifts applied */
    float warmer, wetter; /* those shifts */
    float rain;           /* scales the weather's moisture */
    fractal noise;
    raster weather; /* empty without winds */
} climate;

/* Call climate_release whatever this returns. */
planet_status climate_init(climate *self, const climate_spec *spec, const ground *land,
                           const stage_context *context);
void climate_release(climate *self);

/* `height` is normalised, of the surface that the air meets. */
void climate_evaluate(const climate *self, const direction_batch *points, double spacing,
                      const float *height, climate_values *out);

#endif
