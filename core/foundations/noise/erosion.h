/* Fractals that look weathered, because each octave responds to the slope left by those before. */
#ifndef CORE_FOUNDATIONS_NOISE_EROSION_H
#define CORE_FOUNDATIONS_NOISE_EROSION_H

#include "core/foundations/noise/fractal.h"

/* Octaves are weaker on steep ground, the more so as `strength` nears 1. */
void damped_evaluate(const fractal *self, const direction_batch *points, double spacing,
                     float strength, float *out);

/* Branching ridges and gullies that run down `slope`, which is in the fractal's units per radian.
 * The fractal must be a simplex fbm, and its bounds hold. Fills out->height, and out->crest, which
 * is about 1 on ridges of every size and -1 in hollows. */
void gullies_evaluate(const fractal *self, const direction_batch *points, double spacing,
                      float slope[3][BATCH], gully_batch *out);

#endif
