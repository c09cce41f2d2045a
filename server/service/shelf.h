/* The store as requests see it. It has threads of its own, so that a slow disk or database holds up
 * nothing else, and a recipe that it has read stays in the world cache. */
#ifndef SERVER_SERVICE_SHELF_H
#define SERVER_SERVICE_SHELF_H

#include "server/cache/cache.h"
#include "server/config/settings.h"
#include "server/pool/pool.h"
#include "server/store/store.h"

typedef struct shelf {
    store *store; /* NULL if there is none, like the next */
    pool *clerks;
    cache *opened; /* borrowed */
    const settings *settings;
} shelf;

/* Call shelf_stop whatever this returns. */
bool shelf_start(shelf *self, const settings *chosen, cache *opened);
void shelf_stop(shelf *self);

/* A reference to a recipe that is in memory, or NULL. */
cache_entry *shelf_find(shelf *self, const object_name *id);

/* Reads it from the store, once for all who want it, and wakes the waiter on any thread. The entry
 * that it gets may be NULL. */
void shelf_fetch(shelf *self, const object_name *id, cache_waiter *waiter);

/* What an entry holds, borrowed; or NULL and the reason. */
const saved_recipe *shelf_recipe(const cache_entry *entry, problem *why);

/* Refuses if saving is not set up. */
bool shelf_takes_recipes(const shelf *self, problem *why);

/* Queues a task that calls shelf_save. False if the queue is full. */
bool shelf_submit_saving(shelf *self, pool_task *task);
bool shelf_save(shelf *self, const planet_recipe *recipe, problem *why);

#endif
