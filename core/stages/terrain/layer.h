/* A layer is a function of direction and spacing, in raw height units: about -1 to 1. */
#ifndef CORE_STAGES_TERRAIN_LAYER_H
#define CORE_STAGES_TERRAIN_LAYER_H

#include "core/foundations/kernel/kernel.h"

/* For measuring shares of the surface: far finer than the samples, so that detail which falls
 * between them still counts. */
#define SURVEY_SPACING 0x1p-12

/* Raw height in a kilometre, for parts that model a planet of Earth's size. */
#define PER_KM 0.125F

/* What layers tell the climate and the colouring, besides height. All are 0 until a layer sets
 * them. */
typedef enum terrain_mark {
    MARK_CREST,  /* about -1 in hollows to 1 on ridges */
    MARK_RUGGED, /* 0 on plains to 1 where ridges stand RUGGED_RELIEF above the mean */
    MARK_SHADE,  /* -1 stained to 1 bleached; layers add to it */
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

typedef struct layer_bounds {
    double low, high; /* at any spacing */
    double omitted;   /* the most that values at this spacing differ from full detail */
} layer_bounds;

/* What a layer is built from, besides its own description. */
typedef struct stage_context {
    const planet_recipe *recipe;
    planet_noise_spec noise; /* the layer's own or the recipe's, within the recipe's octaves */
    uint64_t seed;
    const noise_kernel *kernel;
    const planet_runner *runner;
} stage_context;

typedef struct layer_type {
    size_t state_bytes;
    bool partial; /* writes `cover`, which changes with the spacing by no more than `omitted` */
    /* Fills a zeroed state, and adds what it allocates to *bytes. */
    planet_status (*prepare)(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes);
    void (*evaluate)(const void *state, const direction_batch *points, double spacing,
                     layer_values *out);
    layer_bounds (*bounds)(const void *state, double spacing);
    /* Called even if `prepare` failed. May be NULL. */
    void (*release)(void *state);
} layer_type;

extern const layer_type noise_layer, plates_layer, brushes_layer, cells_layer, craters_layer,
    heightmap_layer, bands_layer;

#endif
