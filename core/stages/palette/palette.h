/* How a planet is coloured and divided into biomes. Colours are sRGB, written 0xRRGGBB. */
#ifndef CORE_STAGES_PALETTE_PALETTE_H
#define CORE_STAGES_PALETTE_PALETTE_H

#include "core/foundations/base/color.h"
#include "core/planet.h"

enum { RAMP_STOPS_MAX = PLANET_STOPS_MAX + 2, BIOME_TABLE_MAX = 7, RAMP_BUCKETS = 64 };

/* The share of the greatest depth whose colour stands for the whole sea. */
#define SHELL_DEPTH 0.25F

typedef struct ramp_stop {
    float at; /* 0 to 1, rising; the stop at 1 is the last */
    uint32_t color;
    float cover; /* on the land ramp: how much it hides the climate's colour */
} ramp_stop;

#define RAMP(...) ((const ramp_stop[]){__VA_ARGS__})

/* Rows run from cold to hot and columns from dry to wet. */
typedef struct biome_table {
    int rows, columns;
    float coldest, hottest, driest, wettest; /* the middles of the outer rows and columns */
    float blur;                              /* share of a cell over which neighbours mix */
    struct climate_cell {
        planet_biome biome;
        uint32_t color;
    } cells[BIOME_TABLE_MAX][BIOME_TABLE_MAX];
} biome_table;

extern const biome_table nine_biomes, bright_biomes, satellite_biomes;
extern const ramp_stop blue_sea[], sandy_floor[];

typedef struct palette_spec {
    const ramp_stop *sea, *sea_floor; /* by share of the greatest depth; NULL for the usual ones */
    const ramp_stop *land;            /* by share of the greatest height */
    float beach_below, peak_above;    /* likewise; 0 for none */
    float height_shade;               /* how much lighter the highest land is than the lowest */
    const biome_table *table;         /* NULL leaves the land to `barren`, except in regions */
    planet_biome barren;              /* 0 is PLANET_BIOME_BARREN */
    float mottle, crest_shade;        /* how much a noise, and ridges, lighten the land */
    uint32_t stain, bleach;           /* where layers shade the ground; 0 for black and white */
    uint32_t fresh_water;             /* 0 takes the colour of the shallow sea */
    /* 0 for none of each: bare rock on rugged ground, snow that lasts the summer, frozen water, the
     * dark skin that makes a sea lava, and air. */
    uint32_t dry_rock, wet_rock, snow, ice, lava_skin, atmosphere;
    uint32_t clouds;   /* 0 for white */
    float hue_spread;  /* degrees by which a seed may turn the table's colours */
    float tone_spread; /* 0 to 1: how far a seed may tint the land's ramp */
    bool lifelike;     /* a stage that knows the ground's cover takes the colours from that */
} palette_spec;

typedef struct ramp {
    float at[RAMP_STOPS_MAX];
    float4 color[RAMP_STOPS_MAX], slope[RAMP_STOPS_MAX]; /* cover is the fourth channel */
    uint8_t first_stop[RAMP_BUCKETS + 1];
} ramp;

typedef struct palette {
    palette_spec spec; /* after the user's changes; its ramps are these: */
    ramp sea, sea_floor, land;
    bool users_land, users_sea; /* their colours are then final, though biomes stay as they were */
    const biome_table *table;
    float4 cells[BIOME_TABLE_MAX][BIOME_TABLE_MAX];
    planet_color chosen[PLANET_BIOME_COUNT]; /* the user's, for biomes that are not in the table */
    planet_color users_biomes[PLANET_BIOME_COUNT]; /* for all */
} palette;

/* `users` may be NULL. */
void palette_init(palette *self, const palette_spec *spec, const planet_palette *users,
                  uint64_t seed);

static inline float4 ramp_color(const ramp *self, float share) {
    int stop = self->first_stop[(int)(share * RAMP_BUCKETS)];
    while (share >= self->at[stop + 1])
        stop++;
    return self->color[stop] + self->slope[stop] * (share - self->at[stop]);
}

/* Ground that layers have stained, from -1, or bleached, to 1. */
static inline float4 palette_shade(const palette_spec *spec, float shade, float4 color) {
    if (shade < 0)
        return mix4(color, spec->stain ? color_from_hex(spec->stain) : color * 0.3F,
                    min_f(-shade, 1));
    return mix4(color, color_from_hex(spec->bleach ? spec->bleach : 0xFFFFFF), min_f(shade, 1));
}

/* The first of four cells that a climate lies among, and how far it is towards the others. */
typedef struct table_spot {
    int row, column;
    float warmer, wetter;
} table_spot;

static inline int table_position(float value, float first, float last, int cells, float blur,
                                 float *onward) {
    float position = saturate((value - first) / (last - first)) * (float)(cells - 1);
    int cell = min_i((int)position, cells - 2);
    *onward = saturate((position - (float)cell - 0.5F) / blur + 0.5F);
    return cell;
}

static inline table_spot table_locate(const biome_table *table, float summer, float moisture) {
    table_spot at;
    at.row = table_position(summer, table->coldest, table->hottest, table->rows, table->blur,
                            &at.warmer);
    at.column = table_position(moisture, table->driest, table->wettest, table->columns, table->blur,
                               &at.wetter);
    return at;
}

static inline planet_biome table_biome(const biome_table *table, table_spot at) {
    return table->cells[at.row + (at.warmer >= 0.5F)][at.column + (at.wetter >= 0.5F)].biome;
}

/* Of one of the four, numbered by rows. */
static inline float table_weight(table_spot at, int corner) {
    return (corner / 2 ? at.warmer : 1 - at.warmer) * (corner % 2 ? at.wetter : 1 - at.wetter);
}

#endif
