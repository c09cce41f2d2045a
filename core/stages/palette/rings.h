/* A planet's rings: flat, round the equator, and coloured after its land. */
#ifndef CORE_STAGES_PALETTE_RINGS_H
#define CORE_STAGES_PALETTE_RINGS_H

#include "core/foundations/noise/fractal.h"
#include "core/stages/palette/palette.h"
#include "core/stages/values/values.h"

/* sRGB and opacity, all 0 to 255, at even steps from the inner edge to the outer. */
void rings_paint(const palette *colors, uint64_t seed, const noise_kernel *kernel,
                 uint8_t out[RING_STEPS][4]);

#endif
