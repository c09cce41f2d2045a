/* Sums of noise octaves on the unit sphere. Spacings here are shares of the radius. */
#ifndef CORE_FOUNDATIONS_NOISE_FRACTAL_H
#define CORE_FOUNDATIONS_NOISE_FRACTAL_H

#include "core/foundations/kernel/kernel.h"

/* Full detail: 0.19 m at Earth's size, which keeps features down to 0.4 m. */
#define FINEST_SPACING 0x1p-25

/* Averages zero, at every spacing. */
typedef struct fractal {
    const noise_kernel *kernel;
    lattice_frame frame;
    octave_shape shape;
    float shape_mean,
        shape_reach; /* of one octave: its average, and how far it can stray from it */
    int count;
    octave octaves[PLANET_OCTAVES_MAX];
    double frequencies[PLANET_OCTAVES_MAX], weights[PLANET_OCTAVES_MAX];
} fractal;

/* Ignores spec->warp. */
void fractal_init(fractal *self, const planet_noise_spec *spec, uint64_t seed,
                  const noise_kernel *kernel);

/* out holds BATCH values. */
void fractal_evaluate(const fractal *self, const direction_batch *points, double spacing,
                      float *out);

/* Three unrelated values a point, for a simplex fbm. */
void fractal_evaluate_triple(const fractal *self, const direction_batch *points, double spacing,
                             float out[3][BATCH]);

/* Moves points by those three, off the sphere. It never fades: features would move with the
 * spacing. */
void fractal_displace(const fractal *self, const direction_batch *points, double distance,
                      direction_batch *out);

/* The points in the lattice's axes, for whole vectors of lanes. */
void fractal_rotate(const fractal *self, const direction_batch *points, float up[3][BATCH]);

/* Keeps the octaves above this frequency from growing steeper, as real ground does not. */
void fractal_taper(fractal *self, double frequency);

/* No value exceeds this in size. */
double fractal_reach(const fractal *self);

/* No value at this spacing differs from full detail by more. */
double fractal_omitted(const fractal *self, double spacing);

/* How much of a feature with this many cells per radius survives: all of it with four samples a
 * cell, none with two. */
static inline double detail_kept(double frequency, double spacing) {
    return clamp_d(2 - 4 * frequency * max_d(spacing, FINEST_SPACING), 0, 1);
}

static inline float fractal_weight(const fractal *self, int level, double spacing) {
    return (float)(self->weights[level] * detail_kept(self->frequencies[level], spacing));
}

/* A fractal whose domain is displaced by another. */
typedef struct warped_fractal {
    fractal base, shift;
    double distance; /* share of the radius; 0 for no warp */
} warped_fractal;

void warped_fractal_init(warped_fractal *self, const planet_noise_spec *spec, uint64_t seed,
                         const noise_kernel *kernel);

/* Either `points`, or `room` filled in. */
const direction_batch *warped_points(const warped_fractal *self, const direction_batch *points,
                                     direction_batch *room);
void warped_fractal_evaluate(const warped_fractal *self, const direction_batch *points,
                             double spacing, float *out);

#endif
