/* What the stages say of a batch of points. It is all of them that an output sees. */
#ifndef CORE_STAGES_VALUES_VALUES_H
#define CORE_STAGES_VALUES_VALUES_H

#include "core/foundations/base/batch.h"

/* For measuring shares of the surface: so fine that detail between the samples still counts. */
#define SURVEY_SPACING 0x1p-12

/* Raw height in a kilometre, and metres in a raw height of 1, on a planet of Earth's size. */
#define PER_KM 0.125F
#define TRUE_RELIEF (1000 / PER_KM)

/* What layers tell the climate and the colouring, besides height. All are 0 until a layer sets
 * them. */
typedef enum terrain_mark {
    MARK_CREST,  /* about -1 in hollows to 1 on ridges */
    MARK_RUGGED, /* 0 on plains to 1 where ridges stand RUGGED_RELIEF above the mean */
    MARK_SHADE,  /* -1 stained to 1 bleached; layers add to it */
    MARK_FINE,   /* height in radii, which the amplitude does not scale; layers add to it */
    MARK_REGION, /* 1 where the next two replace the climate */
    MARK_WARMTH, /* 0 to 1 across the table of biomes, like the next */
    MARK_WETNESS,
    MARK_COUNT
} terrain_mark;

#define RUGGED_RELIEF (2.5F * PER_KM)

typedef struct layer_values {
    _Alignas(64) float height[BATCH];
    float cover[BATCH]; /* how much of the layer shows, if its type is `partial` */
    unsigned marked;    /* a bit for each mark that was written */
    float marks[MARK_COUNT][BATCH];
} layer_values;

typedef enum water_kind { WATER_NONE, WATER_SEA, WATER_LAKE, WATER_RIVER } water_kind;

typedef struct water_values {
    float level[BATCH]; /* of the water's surface; meaningless where `kind` is none */
    float wet[BATCH];   /* share of the sample's footprint; thin rivers are drawn wider than life */
    float banks[BATCH]; /* 1 on ground that a river waters */
    uint8_t kind[BATCH];
} water_values;

/* What a stage that shapes the land knows of it, at true relief on a planet of Earth's size. */
typedef struct landform_values {
    bool known;                     /* if not, the rest is unset */
    float slope[BATCH];             /* rise over run, as far as the spacing shows it */
    float rugged[BATCH];            /* the usual slope of what is too fine for the spacing */
    float poleward[BATCH];          /* the part of the slope that faces away from the equator */
    float bank[BATCH];              /* metres to the nearest water */
    float floor[BATCH];             /* 1 on a valley's floor */
    float crag[BATCH];              /* 1 where rock breaks through */
    float sand[BATCH], salt[BATCH]; /* 1 in dunes, and on a salt flat */
    float gravel[BATCH];            /* 1 on a fan */
    float varnish[BATCH];           /* there, about -1 in fresh washes to 1 on old, dark ground */
    float silt[BATCH];              /* 1 on a delta, whose shores are mud */
    float flow[BATCH];              /* cubic metres a second in the nearest stream */
} landform_values;

typedef struct climate_values {
    _Alignas(64) float temperature[BATCH]; /* the year's mean, or the month's */
    float mean[BATCH];                     /* the year's, whatever the month */
    float summer[BATCH];                   /* which decides what grows and where snow lasts */
    float moisture[BATCH];                 /* 0 to 1 */
    float mottle[BATCH];                   /* a spare noise, for colour */

    /* The rest are set only by a climate with seasons. */
    float rain[BATCH], runoff[BATCH]; /* millimetres a year */
    float viable[BATCH];              /* 0 without the air or the light that plants need */
    /* These follow the month. */
    float rain_now[BATCH]; /* millimetres in it; in the year, if there is none */
    float chill[BATCH];    /* Celsius, as snow, ice and leaves feel it */
    float lush[BATCH];     /* -1 in the dry season to 1 in the wet */
} climate_values;

typedef struct climate_months {
    float temperature[PLANET_MONTHS][BATCH], rain[PLANET_MONTHS][BATCH];
} climate_months;

/* Metres a second, to the east and then to the north. */
typedef struct climate_flows {
    float wind[2][BATCH], current[2][BATCH];
} climate_flows;

/* Heights and depths are normalised. */
typedef struct field_values {
    layer_values ground;
    water_values water;
    landform_values landform;
    float depth[BATCH];     /* of the water over the ground */
    float elevation[BATCH]; /* of the surface that the water mode shows */
    climate_values air;
    uint8_t biome[BATCH];
    /* Shares that sum to 1, of the ground or of ice that hides it; only if the field has cover. */
    float cover[PLANET_COVER_COUNT][BATCH];
    uint8_t color[BATCH][4]; /* sRGB */
    float gloss[BATCH];      /* 1 where open water shows */
    float glow[BATCH];       /* 1 where the colour is given off, not reflected */
    float levelled[BATCH];   /* 1 on a flattened site, or on a way and its banks */
    float sculpted[BATCH];   /* the slope that strokes add; whole only with the cover */
    float paved[BATCH];      /* the share that is road, or ford */
} field_values;

/* Rings lie round the equator, between these radii. */
#define RINGS_INNER 1.35F
#define RINGS_OUTER 2.2F

enum { RING_STEPS = BATCH };

#endif
