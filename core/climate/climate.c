#include "core/climate/climate.h"

#include "core/base/random.h"

void climate_init(climate *self, const climate_spec *spec, const planet_recipe *recipe,
                  uint64_t seed, const noise_kernel *kernel) {
    self->spec = *spec;
    self->spec.equator += (float)recipe->temperature;
    self->spec.pole += (float)recipe->temperature;
    self->spec.moisture += 0.5F * (float)recipe->moisture;
    planet_noise_spec noise = {.octaves = spec->temperature_noise > 0 ? 4 : 0,
                               .frequency = 1.7,
                               .lacunarity = 3.1,
                               .persistence = 0.42};
    fractal_init(&self->temperature, &noise, seed_named(seed, "temperature"), kernel);
    noise.octaves = spec->moisture_noise > 0 ? 4 : 0;
    noise.frequency = 2.3;
    fractal_init(&self->moisture, &noise, seed_named(seed, "moisture"), kernel);
}

void climate_evaluate(const climate *self, const direction_batch *points, double spacing,
                      const float *restrict height, float *restrict temperature,
                      float *restrict moisture) {
    fractal_evaluate(&self->temperature, points, spacing, temperature);
    fractal_evaluate(&self->moisture, points, spacing, moisture);
    climate_spec spec = self->spec;
    for (size_t i = 0; i < points->count; i++) {
        float y = (float)points->y[i];
        temperature[i] = mix(spec.equator, spec.pole, y * y) - spec.lapse * max_f(height[i], 0) +
                         spec.temperature_noise * temperature[i];
        moisture[i] = saturate(spec.moisture + spec.moisture_noise * moisture[i]);
    }
}
