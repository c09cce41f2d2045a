#include "core/stages/valleys/country/levels.h"

/* A level fades in as its cells grow from the first of these many spacings to the second. */
#define FADING_FROM 1.05F
#define FADED_IN 1.17F

/* This level draws the coasts of a whole planet's map, and is too gentle to alias, so it comes in
 * as if it were so much coarser. */
enum { COAST_LEVEL = 2 };
#define COAST_HASTE 1.39F

static float fading_cell(int level) {
    return cell_metres(level) * (level == COAST_LEVEL ? COAST_HASTE : 1);
}

float level_at(double spacing) {
    float metres = EARTH_RADIUS * (float)min_d(spacing, 1);
    int level = 0;
    while (level < FINEST_LEVEL && fading_cell(level + 1) > FADED_IN * metres)
        level++;
    if (level == FINEST_LEVEL)
        return FINEST_LEVEL;
    return (float)level +
           saturate((fading_cell(level + 1) / metres - FADING_FROM) / (FADED_IN - FADING_FROM));
}
