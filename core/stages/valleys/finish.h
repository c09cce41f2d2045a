/* Forms laid over the mesh point by point: beds of rock, crags, dunes, banks and hummocks. */
#ifndef CORE_STAGES_VALLEYS_FINISH_H
#define CORE_STAGES_VALLEYS_FINISH_H

#include "core/stages/valleys/dunes.h"
#include "core/stages/valleys/reading.h"

typedef struct finisher {
    fractal lumps, crags, patches;
    dunes dunes;
} finisher;

typedef struct finishes {
    float added[BATCH];             /* metres, which come to nothing at the water's edge */
    float crag[BATCH], sand[BATCH]; /* as in landform_values */
} finishes;

void finisher_init(finisher *self, uint64_t seed, const noise_kernel *kernel);

void finish_ground(const finisher *self, const valley_mesh *mesh, const direction_batch *points,
                   double spacing, const readings *here, finishes *out);

#endif
