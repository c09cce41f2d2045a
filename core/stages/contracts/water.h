/* What any model of rivers and lakes provides. It runs where a recipe has rivers and a sea. */
#ifndef CORE_STAGES_CONTRACTS_WATER_H
#define CORE_STAGES_CONTRACTS_WATER_H

#include "core/stages/contracts/climate.h"

/* Metres in a radian along the ground, and in a normalised height of 1. */
typedef struct body_scale {
    double radius, relief;
} body_scale;

typedef struct water_stage {
    size_t state_bytes;
    /* Fills a zeroed state, and adds what it keeps to *bytes. It may keep `land`. */
    planet_status (*build)(void *state, const ground *land, const climate *air,
                           const stage_context *context, size_t *bytes);
    /* Reshapes the layers' ground, and adds rivers and lakes to `water`, which starts dry. */
    void (*shape)(const void *state, const direction_batch *points, double spacing,
                  layer_values *land, water_values *water);
    /* The most that shaped heights at this spacing differ from full detail, given the layers'. */
    double (*omitted)(const void *state, double spacing, double layers_omitted);
    /* As planet_river_count, planet_river_room and planet_river_trace. */
    size_t (*river_count)(const void *state);
    size_t (*river_room)(const void *state, size_t number);
    planet_river (*river_trace)(const void *state, body_scale scale, size_t number,
                                planet_river_point *out);
    /* Called even if `build` failed. */
    void (*release)(void *state);
} water_stage;

#endif
