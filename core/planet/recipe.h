/* What names a planet. Part of planet.h. */
#ifndef CORE_PLANET_RECIPE_H
#define CORE_PLANET_RECIPE_H

enum {
    PLANET_EDITION_LATEST = 2,
    PLANET_MONTHS = 12,
    PLANET_SEED_MAX = 256,
    PLANET_OCTAVES_MAX = 32,
    PLANET_LAYERS_MAX = 32,
    PLANET_PLATES_MAX = 120,
    PLANET_CONTINENTS_MAX = 16,
    PLANET_COUNT_MAX = 100000, /* of a layer's stamps or cells */
    PLANET_CELLS_MIN = 4,
    PLANET_COVERAGE_MAX = 40,
    PLANET_STORMS_MAX = 32,
    PLANET_STROKES_MAX = 10000,
    PLANET_STATIONS_MAX = 500000, /* of all the ways together */
    PLANET_STOPS_MAX = 32
};

typedef enum planet_preset {
    PLANET_PRESET_NOISE,
    PLANET_PRESET_CLASSIC,
    PLANET_PRESET_EARTH,
    PLANET_PRESET_BLANK,
    PLANET_PRESET_SCULPTED,
    PLANET_PRESET_REGIONS,
    PLANET_PRESET_TOY,
    PLANET_PRESET_MOON,
    PLANET_PRESET_DESERT,
    PLANET_PRESET_ICE,
    PLANET_PRESET_LAVA,
    PLANET_PRESET_OCEAN,
    PLANET_PRESET_ASTEROID,
    PLANET_PRESET_GAS,
    PLANET_PRESET_VENUS, /* from edition 2 */
    PLANET_PRESET_COUNT
} planet_preset;

typedef enum planet_spin {
    PLANET_SPIN_PROGRADE,
    PLANET_SPIN_RETROGRADE,
    PLANET_SPIN_LOCKED, /* longitude 0 faces the star */
    PLANET_SPIN_COUNT
} planet_spin;

/* 0xFFRRGGBB in sRGB, or 0 for the preset's. */
typedef uint32_t planet_color;

typedef struct planet_ramp {
    size_t count; /* 0 keeps the preset's */
    struct planet_stop {
        double at; /* 0 to 1, never falling */
        planet_color color;
    } stops[PLANET_STOPS_MAX];
} planet_ramp;

typedef struct planet_palette {
    planet_ramp land, sea; /* from the shore to the greatest height or depth */
    planet_color biomes[PLANET_BIOME_COUNT], atmosphere, clouds;
} planet_palette;

/* What it points to is only read while a world or field is being created. */
typedef struct planet_recipe {
    /* These decide the world. */
    char seed[PLANET_SEED_MAX + 1];
    planet_preset preset;
    int edition;
    planet_noise_spec main_noise;
    double ocean;           /* share of the surface under the sea; NaN when sea_level decides */
    double sea_level;       /* threshold on the raw height; NaN when ocean decides */
    double temperature;     /* added everywhere */
    double moisture;        /* -1 arid to 1 drenched */
    double tilt;            /* of the axis */
    bool rivers;            /* and lakes; they need a sea */
    int plates, continents; /* for plates layers, like the next two */
    double mountains;       /* 1 is Earth's */
    double ruggedness;      /* 0 to 1: how much of their relief is in small ridges */

    /* From edition 2. */
    double sunlight; /* where Earth's is 1 */
    double pressure; /* bars at sea level */
    planet_spin spin;
    const planet_image *sketch; /* equirectangular: light is land; may be NULL */

    const planet_layer *layers; /* on top of the preset's */
    size_t layer_count;

    /* These only affect the field. */
    double radius;
    double amplitude; /* a normalised height of 1, as a share of the radius; NaN for the default */
    double cloud_min, cloud_max;
    double cloud_speed; /* degrees east per second */
    const planet_stroke *strokes;
    size_t stroke_count;
    const planet_palette *palette; /* may be NULL */
} planet_recipe;

extern const char *const planet_preset_names[PLANET_PRESET_COUNT + 1];

/* An edition's defaults and presets. Numbers run from 1 to PLANET_EDITION_LATEST; for any other
 * these give the latest's, and a recipe that keeps the number is PLANET_INVALID. A preset that
 * is newer than the edition comes in the first edition that has it. */
planet_recipe planet_edition_recipe(int number, planet_preset name);
planet_layer planet_edition_layer(int number, planet_layer_type type);
planet_stroke planet_edition_stroke(int number, planet_brush brush); /* at latitude, longitude 0 */
const planet_layer *planet_edition_preset_layers(int number, planet_preset name, size_t *count);
const char *planet_edition_preset_description(int number, planet_preset name);

/* The same for edition 1, like planet_layer_default. */
planet_recipe planet_recipe_default(planet_preset name);
const planet_layer *planet_preset_layers(planet_preset name, size_t *count);
const char *planet_preset_description(planet_preset name);

/* The recipe's own, or else its preset's, which from edition 2 on may follow the radius. */
double planet_recipe_amplitude(const planet_recipe *recipe);

/* In degrees and in normalised height, however the stroke gives them. */
double planet_stroke_size(const planet_recipe *recipe, const planet_stroke *stroke);
double planet_stroke_height(const planet_recipe *recipe, const planet_stroke *stroke);

/* The places at which a way's level is set: each point of its path, and one every width between, or
 * fewer on a very long way. 0 for a brush, and for a path that goes nowhere or has a leg between
 * opposite points. */
size_t planet_stroke_stations(const planet_recipe *recipe, const planet_stroke *stroke);

/* The last cells layer, the preset's or the recipe's; NULL if there is none. */
const planet_layer *planet_recipe_regions(const planet_recipe *recipe);

#endif
