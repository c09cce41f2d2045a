/* Temperature and moisture at a point. */
#ifndef CORE_CLIMATE_CLIMATE_H
#define CORE_CLIMATE_CLIMATE_H

#include "core/noise/fractal.h"

typedef struct climate_spec {
    float equator, pole;     /* Celsius at sea level */
    float lapse;             /* Celsius lost over a normalised height of 1 */
    float temperature_noise; /* Celsius for a noise value of 1 */
    float moisture, moisture_noise;
} climate_spec;

typedef struct climate {
    climate_spec spec; /* with the recipe's shifts applied */
    fractal temperature, moisture;
} climate;

void climate_init(climate *self, const climate_spec *spec, const planet_recipe *recipe,
                  uint64_t seed, const noise_kernel *kernel);

/* `height` is normalised, of the surface that the air meets. Moisture is 0 to 1. */
void climate_evaluate(const climate *self, const direction_batch *points, double spacing,
                      const float *height, float *temperature, float *moisture);

#endif
