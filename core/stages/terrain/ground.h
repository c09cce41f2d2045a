/* The stack's height measured from the sea: what weather, rivers and the field start from. */
#ifndef CORE_STAGES_TERRAIN_GROUND_H
#define CORE_STAGES_TERRAIN_GROUND_H

#include "core/stages/terrain/stack.h"

/* At the greatest amplitude, 0.5, a height of -2 is the planet's centre. */
#define DEEPEST (-1.95F)

/* Heights here are normalised: raw height less the sea's. */
typedef struct ground {
    layer_stack stack;
    bool has_sea;
    float water_kept;      /* the share of the sea that has not boiled away */
    float sea_level;       /* raw; 0 with no sea */
    float lowest, highest; /* as surveyed */
    float floor, ceiling;  /* no height lies outside */
} ground;

/* Samples the stack all over the sphere to find the sea level and the range of heights. */
planet_status ground_survey(ground *self, const planet_recipe *recipe, float water_kept,
                            const planet_runner *runner);

/* Whether it rests on a user's height map. */
static inline bool ground_is_mapped(const ground *self) {
    return self->stack.count > 0 && self->stack.layers[0].spec.type == PLANET_LAYER_HEIGHTMAP;
}

void ground_evaluate(const ground *self, const direction_batch *points, double spacing,
                     layer_values *out);

#endif
