/* The built-in brushes, as formulas over the disc of radius 1. */
#ifndef CORE_STAGES_STAMPS_SHAPES_H
#define CORE_STAGES_STAMPS_SHAPES_H

#include "core/foundations/noise/fractal.h"

/* The first brushes have shapes, and layers scatter them. A layer's random choice is taken modulo
 * this, so it stays as it is however many brushes follow. */
enum { SHAPE_COUNT = 8 };

typedef struct brush_shape {
    planet_brush kind;
    fractal broad, gullies;
} brush_shape;

void shape_init(brush_shape *self, planet_brush kind, uint64_t seed, const noise_kernel *kernel);

/* Heights from -1 to 1 at up to BATCH places, less the detail too fine for `spacing`. */
void shape_draw(const brush_shape *self, const float *x, const float *y, size_t count,
                double spacing, float *heights);

#endif
