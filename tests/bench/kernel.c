/* Prints each kernel's milliseconds, run by run, for 8-octave simplex noise at 655,360 points. */
#include <stdio.h>

#include "core/foundations/base/random.h"
#include "core/foundations/noise/fractal.h"
#include "server/base/clock.h"

enum { BATCHES = 655360 / BATCH };

static direction_batch points[BATCHES];
static float values[BATCHES][BATCH];

int main(void) {
    uint64_t state = 1;
    for (size_t batch = 0; batch < BATCHES; batch++) {
        for (size_t i = 0; i < BATCH; i++)
            batch_set(&points[batch], i, random_direction(&state));
        batch_seal(&points[batch], BATCH);
    }
    const planet_noise_spec spec = {
        .octaves = 8, .frequency = 1.5, .lacunarity = 2, .persistence = 0.5};
    for (planet_isa isa = PLANET_ISA_SCALAR + 1; isa < PLANET_ISA_COUNT; isa++) {
        if (!planet_isa_available(isa))
            continue;
        fractal noise;
        fractal_init(&noise, &spec, 1, noise_kernel_for(isa));
        printf("%s", planet_isa_names[isa]);
        for (int run = 0; run < 15; run++) {
            double start = clock_now();
            for (size_t batch = 0; batch < BATCHES; batch++)
                fractal_evaluate(&noise, &points[batch], 0, values[batch]);
            printf(" %f", 1e3 * (clock_now() - start));
        }
        printf("\n");
    }
    return 0;
}
