#include "core/foundations/noise/erosion.h"

#include <string.h>

/* One octave's values, and its values a short way along each lattice axis. */
static void probe_octave(const fractal *self, const lattice_batch *placed, int level, float step,
                         float values[4][BATCH]) {
    for (int probe = 0; probe < 4; probe++) {
        octave moved = self->octaves[level];
        if (probe < 3)
            moved.offset[probe] += step;
        memset(values[probe], 0, sizeof values[probe]);
        self->kernel->add_octave(placed, &moved, &self->shape, 1, values[probe]);
    }
}

void damped_evaluate(const fractal *self, const direction_batch *points, double spacing,
                     float strength, float *out) {
    const float step = 0.125F;
    lattice_batch placed;
    self->kernel->place(&self->frame, points, &placed);
    float slope[3][BATCH] = {0}, values[4][BATCH];
    memset(out, 0, placed.count * sizeof *out);
    for (int level = 0; level < self->count; level++) {
        float weight = fractal_weight(self, level, spacing);
        if (weight == 0)
            break;
        probe_octave(self, &placed, level, step, values);
        for (size_t i = 0; i < placed.count; i++) {
            float steepness =
                slope[0][i] * slope[0][i] + slope[1][i] * slope[1][i] + slope[2][i] * slope[2][i];
            out[i] += weight * (values[3][i] - self->shape_mean) / (1 + strength * steepness);
            /* Older octaves count for less, or the finest would all be damped alike. */
            for (int axis = 0; axis < 3; axis++)
                slope[axis][i] =
                    0.8F * slope[axis][i] + (values[axis][i] - values[3][i]) * (0.6F / step);
        }
    }
}

void gullies_evaluate(const fractal *self, const direction_batch *points, double spacing,
                      float slope[3][BATCH], gully_batch *out) {
    lattice_batch placed;
    self->kernel->place(&self->frame, points, &placed);
    fractal_rotate(self, points, out->up);
    for (int axis = 0; axis < 3; axis++) {
        float along[3];
        vec_store(along, self->frame.rotation[axis]);
        memset(out->slope[axis], 0, sizeof out->slope[axis]);
        for (size_t i = 0; i < points->count; i++)
            out->slope[axis][i] =
                along[0] * slope[0][i] + along[1] * slope[1][i] + along[2] * slope[2][i];
    }
    for (size_t i = 0; i < placed.count; i++) {
        out->open[i] = 1;
        out->height[i] = out->crest[i] = 0;
    }
    float crest = 0.3F;
    for (int level = 0; level < self->count; level++, crest *= 0.93F) {
        float kept = (float)detail_kept(self->frequencies[level], spacing);
        float steepness = (float)(3 * self->weights[level] * self->frequencies[level]);
        if (kept == 0 || steepness < 1e-12F)
            break;
        /* The given slope reverses along a whole crest: followed closely, it would leave
         * a cliff. */
        float level_slope = steepness * (level == 0 ? 1.3F : level == 1 ? 0.4F : 0.25F);
        const gully_weights weights = {fractal_weight(self, level, spacing), crest * kept,
                                       steepness, level_slope};
        self->kernel->add_gully_octave(&placed, &self->octaves[level], &weights, out);
    }
}
