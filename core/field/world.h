#ifndef CORE_FIELD_WORLD_H
#define CORE_FIELD_WORLD_H

#include "core/editions/editions.h"

struct planet_world {
    const edition *edition;
    const preset *preset;
    const noise_kernel *kernel; /* points to own_kernel */
    uint64_t seed, digest;
    ground ground;
    float highest, ceiling; /* the ground's, once water has shaped it */
    climate climate;
    float warmer, wetter;    /* the recipe's shifts of it */
    void *water;             /* the water stage's state; NULL without rivers */
    size_t stage_bytes;      /* besides the stack's */
    noise_kernel own_kernel; /* the stages keep its address, so it can change once they are built */
};

#endif
