#include "core/foundations/noise/fractal.h"
#include "tests/unit/support/planets.h"

enum { VARIANTS = PLANET_NOISE_COUNT * PLANET_FRACTAL_COUNT };

static fractal variant(int index, int octaves, double frequency, uint64_t seed, planet_isa isa) {
    const planet_noise_spec spec = {(planet_noise)(index % PLANET_NOISE_COUNT),
                                    (planet_fractal)(index / PLANET_NOISE_COUNT),
                                    octaves,
                                    frequency,
                                    2,
                                    0.5,
                                    0};
    fractal noise;
    fractal_init(&noise, &spec, seed, noise_kernel_for(isa));
    return noise;
}

static direction_batch random_batch(uint64_t *state) {
    direction_batch points;
    for (size_t i = 0; i < BATCH; i++)
        batch_set(&points, i, random_direction(state));
    batch_seal(&points, BATCH);
    return points;
}

TEST_EACH(every_kernel_gives_the_same_bits, VARIANTS) {
    uint64_t state = 3;
    const direction_batch points = random_batch(&state);
    float expected[BATCH] = {0}, actual[BATCH] = {0};
    for (planet_isa isa = 0; isa < PLANET_ISA_COUNT; isa++) {
        if (!planet_isa_available(isa))
            continue;
        const fractal noise = variant(index, 26, 1.3, UINT64_MAX, isa);
        fractal_evaluate(&noise, &points, 0, isa ? actual : expected);
        if (isa)
            ck_assert_mem_eq(actual, expected, sizeof actual);
    }
}

TEST_EACH(every_octant_looks_alike, VARIANTS) {
    const fractal noise = variant(index, 1, 60, UINT64_MAX - 5, planet_isa_best());
    double sums[8] = {0}, squares[8] = {0}, counts[8] = {0};
    uint64_t state = 4;
    for (int round = 0; round < 200; round++) {
        const direction_batch points = random_batch(&state);
        float values[BATCH];
        fractal_evaluate(&noise, &points, 0, values);
        for (size_t i = 0; i < BATCH; i++) {
            int octant = (points.x[i] < 0) + 2 * (points.y[i] < 0) + 4 * (points.z[i] < 0);
            REQUIRE(fabsf(values[i]) <= fractal_reach(&noise) + 1e-6, "%g is out of reach",
                    values[i]);
            sums[octant] += values[i];
            squares[octant] += values[i] * values[i];
            counts[octant]++;
        }
    }
    for (int octant = 0; octant < 8; octant++) {
        ck_assert_double_eq_tol(sums[octant] / counts[octant], 0, 0.04);
        ck_assert_double_eq_tol(squares[octant] / counts[octant] / (squares[0] / counts[0]), 1,
                                0.15);
    }
}

/* Walks a 500th of a cell at a time through an axis, in a coarse octave and a metre-sized one. */
TEST_EACH(noise_has_no_steps, 2 * PLANET_NOISE_COUNT) {
    double frequency = index < PLANET_NOISE_COUNT ? 40 : 6e6;
    const fractal noise = variant(index % PLANET_NOISE_COUNT, 1, frequency, 9, planet_isa_best());
    float low = 1, high = -1;
    for (int start = -5100; start < 5100; start += BATCH - 1) {
        direction_batch points;
        float values[BATCH];
        for (size_t i = 0; i < BATCH; i++) {
            double along = (start + (int)i) / frequency / 500;
            batch_set(&points, i, vec_unit((vec3){-1, 0.6 * along, -0.8 * along}));
        }
        batch_seal(&points, BATCH);
        fractal_evaluate(&noise, &points, 0, values);
        for (size_t i = 1; i < BATCH; i++) {
            REQUIRE(fabsf(values[i] - values[i - 1]) < 0.02F, "a step of %g",
                    values[i] - values[i - 1]);
            low = min_f(low, values[i]);
            high = max_f(high, values[i]);
        }
    }
    ck_assert_float_gt(high - low, 0.5F);
}
