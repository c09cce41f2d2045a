/* The world cache. A world is built once for all who want it, and only while one of them does. So
 * are a recipe's edits: its strokes, fitted to the ground. */
#ifndef SERVER_SERVICE_WORLDS_H
#define SERVER_SERVICE_WORLDS_H

#include "api/answer/answer.h"
#include "server/cache/cache.h"
#include "server/pool/pool.h"

/* The cache also holds saved recipes, and a memo's bytes. Each kind has keys that start with a byte
 * of its own, and each value starts with this. */
typedef struct model {
    void (*free)(struct model *self);
} model;

/* NULL without memory. */
cache *worlds_create(size_t capacity);

bool worlds_have(cache *worlds, const text *key);

/* For an entry that cache_join has left to be built. */
typedef struct world_order {
    const planet_recipe *recipe;
    const text *key;
    const planet_world *world; /* NULL to build it; else its edits are built */
    planet_isa isa;
    planet_scratch *scratch;
    const pool_worker *worker; /* the builder's */
} world_order;

/* Builds, and wakes the entry's waiters. `builder` is one waiter's own runner. Once that is
 * cancelled and all the waiters have left, or its worker evicts it, the build stops, and the next
 * to join starts another. */
planet_status worlds_build(cache *worlds, cache_entry *entry, const world_order *order,
                           const planet_runner *builder);

/* Adds a finished entry's world or edits, borrowed, or says why it has none. NULL stands for a lack
 * of memory. */
planet_status worlds_open(const cache_entry *entry, answer_ground *out);

#endif
