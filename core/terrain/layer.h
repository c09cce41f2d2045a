/* A layer is a function of direction and spacing, in raw height units: about -1 to 1. */
#ifndef CORE_TERRAIN_LAYER_H
#define CORE_TERRAIN_LAYER_H

#include "core/noise/kernel.h"

typedef struct layer_bounds {
    double low, high; /* at any spacing */
    double omitted;   /* the most that values at this spacing differ from full detail */
} layer_bounds;

/* What a layer is built from, besides its own description. */
typedef struct layer_context {
    const planet_recipe *recipe;
    uint64_t seed;
    const noise_kernel *kernel;
    const planet_runner *runner;
} layer_context;

typedef struct layer_spec layer_spec;

typedef struct layer_type {
    size_t state_bytes;
    /* Fills a zeroed state. */
    planet_status (*prepare)(void *state, const layer_spec *spec, const layer_context *context);
    void (*evaluate)(const void *state, const direction_batch *points, double spacing, float *out);
    layer_bounds (*bounds)(const void *state, double spacing);
} layer_type;

extern const layer_type noise_layer;

/* The stack gains weight x layer + offset, faded in as the height under it passes from mask_from
 * to mask_to. Equal ends mean no mask. */
struct layer_spec {
    const layer_type *type;
    bool main; /* takes its noise from the recipe */
    planet_noise_spec noise;
    float weight, offset;
    float mask_from, mask_to;
};

/* The recipe's `octaves` is a ceiling for every layer. */
planet_noise_spec layer_noise(const layer_spec *spec, const planet_recipe *recipe);

#endif
