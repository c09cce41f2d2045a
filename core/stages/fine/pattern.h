/* What a fine layer draws. Heights and widths are shares of the radius. */
#ifndef CORE_STAGES_FINE_PATTERN_H
#define CORE_STAGES_FINE_PATTERN_H

#include "core/foundations/noise/fractal.h"
#include "core/stages/values/values.h"

enum { FACETS = 64 };

typedef struct pattern_state {
    fractal lattice; /* an octave for each size of feature; its weights are their heights */
    fractal broad;   /* a noise that is wider than the largest */
    float density;
    uint64_t seed;
    vec3 ways[FACETS]; /* random directions */
} pattern_state;

typedef struct pattern {
    planet_noise basis;
    double cell; /* the first octave's, in widths of the largest feature */
    double lacunarity;
    double samples; /* how many times closer than a noise it must be sampled */
    float reach;    /* no octave is higher or deeper, in its weights */
    /* An octave's weight over its cell's width. */
    double (*steepness)(int level, double cell);
    /* Adds to zeroed heights, and to MARK_SHADE: about -1 to 1. */
    void (*draw)(const pattern_state *self, const direction_batch *points, double spacing,
                 layer_values *out);
} pattern;

extern const pattern hills_pattern, hummocks_pattern, craters_pattern, boulders_pattern,
    dunes_pattern, ridges_pattern;

/* One octave of the lattice's noise, with a deviation near 0.3, at `scale` times its frequency.
 * That is a power of two. */
static inline void pattern_noise(const pattern_state *self, const lattice_batch *placed, int level,
                                 float scale, uint32_t salt, float *out) {
    octave ripples = self->lattice.octaves[level];
    ripples.scale *= scale;
    ripples.seed += salt * 0x9E3779B9U;
    ripples.fine = true;
    memset(out, 0, placed->count * sizeof *out);
    self->lattice.kernel->add_octave(placed, &ripples, &self->lattice.shape, 1, out);
}

/* The share of an octave that shows. */
static inline float pattern_kept(const pattern_state *self, int level, double spacing) {
    return level < self->lattice.count
               ? (float)detail_kept(self->lattice.frequencies[level], spacing)
               : 0;
}

#endif
