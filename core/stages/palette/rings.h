/* A planet's rings: flat, round the equator, and coloured after its land. */
#ifndef CORE_STAGES_PALETTE_RINGS_H
#define CORE_STAGES_PALETTE_RINGS_H

#include "core/field/field.h"

/* In radii. */
#define RINGS_INNER 1.35F
#define RINGS_OUTER 2.2F

enum { RING_STEPS = BATCH };

/* sRGB and opacity, all 0 to 255, at even steps from the inner edge to the outer. */
void rings_paint(const planet_field *field, uint8_t out[RING_STEPS][4]);

#endif
