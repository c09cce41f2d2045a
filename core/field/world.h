#ifndef CORE_FIELD_WORLD_H
#define CORE_FIELD_WORLD_H

#include <stdatomic.h>

#include "core/editions/editions.h"

/* Its address stands for one world, and is not reused while a workspace remembers it. */
typedef struct world_name {
    atomic_size_t references;
} world_name;

/* `name` may be NULL. */
void world_name_release(world_name *name);

struct planet_world {
    const edition *edition;
    const preset *preset;
    const noise_kernel *kernel; /* points to own_kernel */
    uint64_t seed;
    uint64_t digests[2]; /* without its images' samples, and with them */
    ground ground;
    float highest, ceiling; /* the ground's, once water has shaped it */
    float fine_reach;       /* radii: the fine layers are held to this */
    climate climate;
    float warmer, wetter;    /* the recipe's shifts of it */
    void *water;             /* the water stage's state; NULL without rivers */
    world_name *name;        /* likewise */
    size_t stage_bytes;      /* besides the stack's */
    noise_kernel own_kernel; /* the stages keep its address, so it can change once they are built */
};

/* Whether the recipe is valid but for its strokes, and has this world. */
bool world_is_from(const planet_world *world, const planet_recipe *recipe);

#endif
