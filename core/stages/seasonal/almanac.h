/* The year's climate, as a world keeps it. */
#ifndef CORE_STAGES_SEASONAL_ALMANAC_H
#define CORE_STAGES_SEASONAL_ALMANAC_H

#include "core/stages/seasonal/relief.h"

/* The channels of the year's chart. */
enum {
    YEAR_MEAN,   /* Celsius at sea level */
    YEAR_SUMMER, /* by which the warmest three months exceed that */
    YEAR_RAIN,   /* millimetres */
    YEAR_HEIGHT  /* kilometres, of the ground that the rain was worked out for */
};

/* Those of a month's. */
enum {
    MONTH_WARMTH, /* Celsius over the year's mean */
    MONTH_RAIN,   /* its share of the year's */
    MONTH_SOIL,   /* the same, as the ground remembers it */
    MONTH_SEA     /* Celsius of the sea's surface or its ice, over the year's mean */
};

typedef struct almanac {
    chart_frame frame;
    chart year, months[MONTHS];
    /* The year's and then each month's wind and current, to the grid's east and north. */
    chart flows[1 + MONTHS];
} almanac;

/* Fills a zeroed almanac. Without `land`, the planet is the same all round, with the setting's
 * share of land. With it, `wander` moves the year's belts by so many degrees. Call almanac_release
 * whatever this returns. */
planet_status almanac_build(almanac *self, const energy_setting *setting, planet_spin spin,
                            const ground *land, const fractal *wander, const planet_runner *runner,
                            size_t *bytes);
void almanac_release(almanac *self);

#endif
