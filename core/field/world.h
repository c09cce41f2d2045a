#ifndef CORE_FIELD_WORLD_H
#define CORE_FIELD_WORLD_H

#include "core/editions/editions.h"

struct planet_world {
    const edition *edition;
    const preset *preset;
    const noise_kernel *kernel;
    uint64_t seed;
    ground ground;
    climate climate;
    float warmer, wetter; /* the recipe's shifts of it */
    void *water;          /* the water stage's state; NULL without rivers */
    size_t stage_bytes;   /* besides the stack's */
};

#endif
