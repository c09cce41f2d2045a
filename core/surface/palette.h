/* How a planet is coloured and divided into biomes. Colours are sRGB, written 0xRRGGBB. */
#ifndef CORE_SURFACE_PALETTE_H
#define CORE_SURFACE_PALETTE_H

#include "core/base/color.h"
#include "core/planet.h"

enum { RAMP_STOPS_MAX = 12, CLIMATE_TABLE_MAX = 8 };

typedef struct ramp_stop {
    float at; /* 0 to 1, rising; the stop at 1 is the last */
    uint32_t color;
    float cover; /* on the land ramp: how much it hides the climate's colour */
} ramp_stop;

typedef struct climate_cell {
    planet_biome biome;
    uint32_t color;
} climate_cell;

typedef struct palette_spec {
    ramp_stop sea[RAMP_STOPS_MAX], sea_floor[RAMP_STOPS_MAX]; /* by share of the greatest depth */
    ramp_stop land[RAMP_STOPS_MAX];                           /* by share of the greatest height */
    float beach_below, peak_above;                            /* likewise */
    float height_shade; /* how much lighter the highest land is than the lowest */

    /* Rows run from cold to hot and columns from dry to wet. With no rows, land is barren. */
    int rows, columns;
    float coldest, hottest, driest, wettest; /* the middles of the outer rows and columns */
    float blur;                              /* share of a cell over which neighbours mix */
    climate_cell cells[CLIMATE_TABLE_MAX][CLIMATE_TABLE_MAX];

    float mottle, crest_shade; /* how much a noise, and ridges, lighten the land */
    uint32_t fresh_water;      /* 0 takes the colour of the shallow sea */
    /* 0 for none of each: bare rock on rugged ground, snow that lasts the summer, frozen water. */
    uint32_t dry_rock, wet_rock, snow, ice;
} palette_spec;

enum { RAMP_BUCKETS = 64 };

typedef struct ramp {
    float at[RAMP_STOPS_MAX];
    float4 color[RAMP_STOPS_MAX], slope[RAMP_STOPS_MAX]; /* cover is the fourth channel */
    uint8_t first_stop[RAMP_BUCKETS + 1];
} ramp;

typedef struct palette {
    const palette_spec *spec;
    ramp sea, sea_floor, land;
    float4 cells[CLIMATE_TABLE_MAX][CLIMATE_TABLE_MAX];
} palette;

void palette_init(palette *self, const palette_spec *spec);

static inline float4 ramp_color(const ramp *self, float share) {
    int stop = self->first_stop[(int)(share * RAMP_BUCKETS)];
    while (share >= self->at[stop + 1])
        stop++;
    return self->color[stop] + self->slope[stop] * (share - self->at[stop]);
}

#endif
