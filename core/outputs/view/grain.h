/* Noise for texture finer than the field's. It is fixed to the planet, not to the eye. */
#ifndef CORE_OUTPUTS_VIEW_GRAIN_H
#define CORE_OUTPUTS_VIEW_GRAIN_H

#include "core/outputs/view/camera.h"

enum { GRAIN_CELLS = 4096, GRAIN_ROW = 71, GRAIN_LAYER = 1499, GRAIN_OCTAVES = 28 };

/* Octave 0 has cells this many scene metres wide, and each after it twice the last. */
#define GRAIN_FINEST 0x1p-8F

typedef struct grain {
    float4 corners[GRAIN_CELLS]; /* the values at a cell's four lower corners */
    struct grain_octave {
        float4 axes[3]; /* the lattice's, in view space */
        vec3 eye;       /* in cells, wrapped */
        double per_metre;
    } octaves[GRAIN_OCTAVES];
} grain;

void grain_init(grain *self, const camera *eye, uint64_t seed);

/* The noise's slope in view space, for each cell's width, and then its value, from -1 to 1. */
static inline float4 grain_at(const grain *self, int number, float4 point) {
    const struct grain_octave *level = &self->octaves[number];
    double x = level->eye.x + dot3(point, level->axes[0]) * level->per_metre,
           y = level->eye.y + dot3(point, level->axes[1]) * level->per_metre,
           z = level->eye.z + dot3(point, level->axes[2]) * level->per_metre;
    int64_t column = floor_whole(x), row = floor_whole(y), layer = floor_whole(z);
    float4 t = {(float)(x - (double)column), (float)(y - (double)row), (float)(z - (double)layer)};
    float4 eased = t * t * (3 - 2 * t), rate = 6 * t * (1 - t);
    uint64_t cell = (uint64_t)column + (uint64_t)row * GRAIN_ROW + (uint64_t)layer * GRAIN_LAYER;
    float4 lower = self->corners[cell % GRAIN_CELLS],
           rise = self->corners[(cell + GRAIN_LAYER) % GRAIN_CELLS] - lower;
    float4 c = lower + rise * eased[2];
    float near = mix(c[0], c[1], eased[0]), far = mix(c[2], c[3], eased[0]);
    float4 out = level->axes[0] * (mix(c[1] - c[0], c[3] - c[2], eased[1]) * rate[0]) +
                 level->axes[1] * ((far - near) * rate[1]) +
                 level->axes[2] * (mix(mix(rise[0], rise[1], eased[0]),
                                       mix(rise[2], rise[3], eased[0]), eased[1]) *
                                   rate[2]);
    out[3] = mix(near, far, eased[1]);
    return out;
}

/* The octave, with a fraction, whose cells are this wide. */
static inline float grain_octave_of(float metres) {
    return rough_log2(max_f(metres, 1e-9F) / GRAIN_FINEST);
}

#endif
