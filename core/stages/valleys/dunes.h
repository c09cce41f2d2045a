/* A sea of sand: dunes on the backs of greater dunes. */
#ifndef CORE_STAGES_VALLEYS_DUNES_H
#define CORE_STAGES_VALLEYS_DUNES_H

#include "core/foundations/noise/fractal.h"

enum { DUNE_SIZES = 4 };

typedef struct dunes {
    fractal drifts[DUNE_SIZES];
    double turns_east[DUNE_SIZES],
        turns_north[DUNE_SIZES]; /* in a degree, and in the latitude's sine */
} dunes;

void dunes_init(dunes *self, uint64_t seed, const noise_kernel *kernel);

/* Metres over the ground beneath. */
void dunes_evaluate(const dunes *self, const direction_batch *points, double spacing, float *out);

#endif
