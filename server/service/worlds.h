/* The world cache. A world is built once for all who want it, and only while one of them does. */
#ifndef SERVER_SERVICE_WORLDS_H
#define SERVER_SERVICE_WORLDS_H

#include "core/planet.h"
#include "server/cache/cache.h"

/* The cache also holds fitted strokes and saved recipes, whose keys start with other bytes than a
 * world's. Each of its values starts with this. */
typedef struct model {
    void (*free)(struct model *self);
} model;

/* NULL without memory. */
cache *worlds_create(size_t capacity);

bool worlds_have(cache *worlds, const planet_recipe *recipe);

/* As cache_join. After CACHE_BUILD, pass *entry to worlds_build. */
cache_outcome worlds_join(cache *worlds, const planet_recipe *recipe, cache_waiter *waiter,
                          cache_entry **entry);

/* Builds the world and wakes the entry's waiters. `builder` is one waiter's own runner. Once that
 * is cancelled and all the waiters have left, the build stops, and the next to join starts another.
 */
planet_status worlds_build(cache_entry *entry, const planet_recipe *recipe, planet_isa isa,
                           const planet_runner *builder);

/* A finished entry's world, borrowed, or why it has none. NULL stands for a lack of memory. */
planet_status worlds_open(const cache_entry *entry, const planet_world **out);

#endif
