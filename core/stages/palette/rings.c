#include "core/stages/palette/rings.h"

#include "core/foundations/base/random.h"

void rings_paint(const palette *colors, uint64_t seed, const noise_kernel *kernel,
                 uint8_t out[RING_STEPS][4]) {
    uint64_t random = seed_named(seed, "rings");
    fractal grooves;
    fractal_init(
        &grooves,
        &(planet_noise_spec){.octaves = 5, .frequency = 5, .lacunarity = 2.1, .persistence = 0.75},
        random_next(&random), kernel);
    direction_batch line;
    float noise[3][BATCH], gap = (float)random_between(&random, 0.5, 0.78);
    for (size_t i = 0; i < RING_STEPS; i++)
        batch_set(&line, i, (vec3){(double)i / (RING_STEPS - 1), 0, 0});
    batch_seal(&line, RING_STEPS);
    fractal_evaluate_triple(&grooves, &line, 0, noise);
    for (size_t i = 0; i < RING_STEPS; i++) {
        float outward = (float)line.x[i];
        float4 dust = ramp_color(&colors->land, saturate(0.68F + 1.6F * noise[0][i]));
        color_to_bytes(mix4(dust, color_from_hex(0xDDD2BE), 0.45F), out[i]);
        out[i][3] = unit_to_byte((0.7F + 1.7F * noise[1][i]) * smoothstep(0, 0.22F, outward) *
                                 smoothstep(1, 0.97F, outward) *
                                 smoothstep(0.012F, 0.03F, fabsf(outward - gap)));
    }
}
