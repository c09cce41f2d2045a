#ifndef CORE_WORLD_WORLD_H
#define CORE_WORLD_WORLD_H

#include "core/presets/preset.h"

/* Heights here are normalised: raw height less the sea's. */
struct planet_world {
    const preset *preset;
    const noise_kernel *kernel;
    uint64_t seed;
    layer_stack stack;
    climate climate;
    bool has_sea;
    float sea_level;       /* raw; 0 with no sea */
    float lowest, highest; /* as surveyed */
    float floor, ceiling;  /* no height lies outside */
};

/* Samples the stack all over the sphere to settle the sea level and the range of heights. */
planet_status world_survey(planet_world *world, const planet_recipe *recipe,
                           const planet_runner *runner);

#endif
