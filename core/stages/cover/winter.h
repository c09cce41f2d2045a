/* What a month's cold does to the land. With no month it does nothing. */
#ifndef CORE_STAGES_COVER_WINTER_H
#define CORE_STAGES_COVER_WINTER_H

#include "core/stages/cover/habitat.h"
#include "core/stages/cover/patches.h"

#define FRESH_SNOW 0xF2F5FA

/* 1 where plants are resting. */
static inline float dormant(const climate_values *air, size_t i) {
    const threshold cold = {13, 4}, below_summer = {1, 6}; /* Celsius */
    return ramp_past(cold, air->chill[i]) * ramp_past(below_summer, air->summer[i] - air->chill[i]);
}

/* Moves the cover of dry land under the season's snow, and sets `white` to how much of the colour
 * that hides. Trees and cliffs stand out of it. `noise` may be NULL. */
void winter_snow(const habitat *place, const patches *noise, size_t count, field_values *values,
                 float *white);

#endif
