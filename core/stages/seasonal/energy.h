/* The year's energy balance in each band of the grid. */
#ifndef CORE_STAGES_SEASONAL_ENERGY_H
#define CORE_STAGES_SEASONAL_ENERGY_H

#include "core/foundations/base/earth.h"
#include "core/planet.h"

enum { MONTHS = PLANET_MONTHS, ROWS = 48 };

typedef float monthly[MONTHS];

/* Row 0 is the southmost, or on a locked planet the furthest from the star. */
static inline float row_latitude(int row) {
    return ((float)row + 0.5F) * (180.0F / ROWS) - 90;
}

typedef struct energy_setting {
    float sunlight, pressure, tilt;
    bool locked;
    float water;                    /* 0 to 1: whether there is any for vapour and ice */
    float land[ROWS], height[ROWS]; /* its share of each band, and its mean kilometres */
} energy_setting;

typedef struct energy_bands {
    monthly sun[ROWS];                        /* where the mean over the Earth is 1 */
    monthly land[ROWS], sea[ROWS], air[ROWS]; /* Celsius at sea level */
    float mean;                               /* of the whole surface, all year */
} energy_bands;

void energy_balance(const energy_setting *setting, energy_bands *out);

/* 0 in a vacuum, and 1 for Earth's air and a little more for any thicker. */
static inline float air_presence(float pressure) {
    const float half = 0.05F; /* bars */
    return (1 + half) * pressure / (pressure + half);
}

#endif
