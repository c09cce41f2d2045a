/* Forms that are laid over the mesh point by point: beds of rock, dunes, banks and hummocks. */
#ifndef CORE_STAGES_VALLEYS_FINISH_H
#define CORE_STAGES_VALLEYS_FINISH_H

#include "core/stages/valleys/reading.h"

typedef struct finisher {
    fractal lumps, crags, drifts;
} finisher;

void finisher_init(finisher *self, uint64_t seed, const noise_kernel *kernel);

/* The metres to add to each reading, which come to nothing at the water's edge. Sets out's crag,
 * sand and salt, by the points' numbers here. */
void finish_ground(const finisher *self, const valley_mesh *mesh, const direction_batch *points,
                   double spacing, const reading *readings, float *added, landform_values *out);

#endif
