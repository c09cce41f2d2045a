#include "core/stages/cover/patches.h"

enum { OCTAVES = 16 };

static const struct {
    patch_scale scale;
    float weight; /* the squares of a scale's sum to 1 */
} octaves[OCTAVES] = {{SCALE_REGION, 0.48F},   {SCALE_REGION, 0.5F},    {SCALE_REGION, 0.51F},
                      {SCALE_REGION, 0.51F},   {SCALE_DISTRICT, 0.64F}, {SCALE_DISTRICT, 0.57F},
                      {SCALE_DISTRICT, 0.51F}, {SCALE_HILL, 0.6F},      {SCALE_HILL, 0.58F},
                      {SCALE_HILL, 0.55F},     {SCALE_PLOT, 0.68F},     {SCALE_PLOT, 0.56F},
                      {SCALE_PLOT, 0.47F},     {SCALE_TUFT, 0.7F},      {SCALE_TUFT, 0.58F},
                      {SCALE_TUFT, 0.42F}};

/* Of one octave; measured. */
#define DEVIATION 0.3F

/* Colour bears finer detail than height does, as no slopes are taken from it. */
#define SHARPNESS 0.55

void patches_init(fractal *source, uint64_t seed, const noise_kernel *kernel) {
    const planet_noise_spec spec = {
        .octaves = OCTAVES, .frequency = 4.25, .lacunarity = 2.5, .persistence = 1};
    fractal_init(source, &spec, seed, kernel);
}

void patches_evaluate(const fractal *source, const direction_batch *points, double spacing,
                      patches *out) {
    lattice_batch placed;
    source->kernel->place(&source->frame, points, &placed);
    memset(out, 0, sizeof *out);
    for (int i = 0; i < OCTAVES; i++) {
        float whole = octaves[i].weight,
              shown = whole * (float)detail_kept(source->frequencies[i], SHARPNESS * spacing);
        out->hidden[octaves[i].scale] += whole * whole - shown * shown;
        if (shown > 0)
            source->kernel->add_triple_octave(&placed, &source->octaves[i],
                                              shown * source->shape.gain / DEVIATION,
                                              out->noise[octaves[i].scale]);
    }
}
