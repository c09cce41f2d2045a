/* A layer is a function of direction and spacing, in raw height units: about -1 to 1. */
#ifndef CORE_STAGES_TERRAIN_LAYER_H
#define CORE_STAGES_TERRAIN_LAYER_H

#include "core/foundations/lookup/voronoi.h"
#include "core/stages/values/values.h"

typedef struct layer_bounds {
    double low, high; /* at any spacing */
    double omitted;   /* the most that values at this spacing differ from full detail */
} layer_bounds;

/* What a layer or a later stage is built from, besides its own description. */
typedef struct stage_context {
    const planet_recipe *recipe;
    planet_noise_spec noise; /* the layer's own or the recipe's, within the recipe's octaves */
    bool sea_is_presets;     /* the recipe asks for no share or level of its own */
    bool is_lowest;          /* the layer has none under it */
    uint64_t seed;
    const noise_kernel *kernel;
    const planet_runner *runner;
} stage_context;

typedef struct layer_type {
    size_t state_bytes;
    bool partial; /* writes `cover`, which changes with the spacing by no more than `omitted` */
    bool fine;    /* its heights and bounds are in radii, and go to MARK_FINE */
    /* Fills a zeroed state, and adds what it allocates to *bytes. */
    planet_status (*prepare)(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes);
    void (*evaluate)(const void *state, const direction_batch *points, double spacing,
                     layer_values *out);
    layer_bounds (*bounds)(const void *state, double spacing);
    /* Called even if `prepare` failed. May be NULL. */
    void (*release)(void *state);
    /* NULL unless the layer divides the planet into regions. */
    const voronoi *(*regions)(const void *state);
    /* Its own height along a coast that the user drew, or NaN. May be NULL. */
    float (*shore)(const void *state);
} layer_type;

#endif
