#include "core/stages/valleys/finish.h"

void finisher_init(finisher *self, uint64_t seed, const noise_kernel *kernel) {
    (void)seed;
    self->lumps.kernel = kernel;
}

void finish_ground(const finisher *self, const valley_mesh *mesh, const direction_batch *points,
                   double spacing, const reading *readings, float *added, landform_values *out) {
    (void)self;
    (void)mesh;
    (void)spacing;
    (void)readings;
    for (size_t i = 0; i < points->count; i++)
        added[i] = out->crag[i] = out->sand[i] = out->salt[i] = 0;
}
