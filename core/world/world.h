#ifndef CORE_WORLD_WORLD_H
#define CORE_WORLD_WORLD_H

#include "core/presets/preset.h"
#include "core/water/waterways.h"

struct planet_world {
    const preset *preset;
    const noise_kernel *kernel;
    uint64_t seed;
    ground ground;
    climate climate;
    waterways waterways;
};

#endif
