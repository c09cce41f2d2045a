#include "core/stages/clouds/clouds.h"

#include "core/foundations/base/random.h"

void clouds_init(clouds *self, const planet_recipe *recipe, const climate *air, uint64_t seed,
                 const noise_kernel *kernel) {
    const planet_noise_spec noise = {
        .octaves = 10, .frequency = 2.9, .lacunarity = 2.2, .persistence = 0.72, .warp = 0.6};
    warped_fractal_init(&self->noise, &noise, seed, kernel);
    self->cut_low = (float)recipe->cloud_min;
    self->cut_high = (float)recipe->cloud_max;
    self->speed = recipe->cloud_speed;
    self->air = air;
    for (int i = 0; i < CLOUD_STORMS; i++) {
        double side = i % 2 ? 1 : -1;
        double lat = side * random_between(&seed, 30, 62);
        double lon = (i + random_between(&seed, 0, 1.4)) * 360 / CLOUD_STORMS;
        double radius = random_between(&seed, 0.22, 0.4);
        self->storms[i] = (storm){planet_direction(lat, lon), 1 / (radius * radius),
                                  side * random_between(&seed, 0.5, 1.2)};
    }
}

void clouds_evaluate(const clouds *self, const direction_batch *points, double spacing, double time,
                     int month, float *opacity) {
    double sine, cosine;
    sin_cos_degrees(self->speed * time, &sine, &cosine);
    direction_batch source;
    for (size_t i = 0; i < points->count; i++) {
        vec3 p = batch_get(points, i);
        batch_set(&source, i, (vec3){p.x * cosine - p.z * sine, p.y, p.x * sine + p.z * cosine});
    }
    batch_seal(&source, points->count);
    /* The whole sky turns as one, as a mesh's cloud shell does, so it matches the rain at
     * time 0. */
    float cover[BATCH];
    self->air->stage->cloudiness(self->air->state, &source, month, cover);
    for (int i = 0; i < CLOUD_STORMS; i++)
        storm_swirl(&self->storms[i], &source);
    /* Winds draw clouds out from west to east. */
    for (size_t i = 0; i < points->count; i++)
        source.y[i] *= 1.7;
    warped_fractal_evaluate(&self->noise, &source, spacing, opacity);
    float low = self->cut_low, per_unit = 1 / max_f(self->cut_high - low, 1e-6F);
    for (size_t i = 0; i < points->count; i++) {
        float thickness = saturate((saturate(cover[i] + 2.9F * opacity[i]) - low) * per_unit);
        opacity[i] = thickness * (1.7F - 0.7F * thickness);
    }
}
