/* Craters with the depths of the Moon's. */
#include "core/stages/fine/pattern.h"

/* Cells, in radii. Craters in larger ones have slumped to flat floors and central peaks: on the
 * Moon, those over 15 km. Craters in smaller ones are soon worn down. */
#define COMPLEX_CELL 0.011F
#define WORN_CELL 0.001F

static double steepness(int level, double cell) {
    (void)level;
    double worn = smoothstep(4 * WORN_CELL, WORN_CELL / 4, (float)cell);
    return 0.15 * min_d(portable_pow(cell / COMPLEX_CELL, -0.7), 1) * (1 - 0.45 * worn);
}

static void draw(const pattern_state *self, const direction_batch *points, double spacing,
                 layer_values *out) {
    const fractal *lattice = &self->lattice;
    lattice_batch placed;
    crater_batch land = {0};
    float kept;
    lattice->kernel->place(&lattice->frame, points, &placed);
    fractal_rotate(lattice, points, land.up);
    for (int level = 0; (kept = pattern_kept(self, level, spacing)) > 0; level++) {
        float cell = (float)(1 / lattice->frequencies[level]);
        pattern_noise(self, &placed, level, 4, 0, land.wobble);
        for (size_t i = 0; i < placed.count; i++)
            land.wobble[i] *= 0.11F;
        const crater_weights weights = {kept * (float)lattice->weights[level],
                                        kept * (0.3F + 0.7F * saturate(cell / WORN_CELL)),
                                        0.5F * cell, self->density,
                                        smoothstep(COMPLEX_CELL, 3 * COMPLEX_CELL, cell)};
        lattice->kernel->add_crater_octave(&placed, &lattice->octaves[level], &weights, &land);
    }
    memcpy(out->height, land.height, sizeof land.height);
    memcpy(out->marks[MARK_SHADE], land.shade, sizeof land.shade);
}

const pattern craters_pattern = {PLANET_NOISE_PERLIN, 1 / CRATER_WIDEST, 2,   2,
                                 CRATER_PILE,         steepness,         draw};
