/* Saved recipes, in a folder or in PostgreSQL. These calls block, and are safe on any number of
 * threads and processes. Nothing is ever removed. */
#ifndef SERVER_STORE_STORE_H
#define SERVER_STORE_STORE_H

#include "api/recipe/saved.h"

typedef struct store store;

/* Refuses an address that is neither a folder's nor a database's, without quoting it. */
bool store_check_address(const char *address, problem *why);

/* Borrows the address, and touches nothing. NULL without memory. */
store *store_create(const char *address, uint64_t capacity);
void store_free(store *self);

/* Makes the folder, if it is one. */
bool store_prepare(store *self, problem *why);

/* The refusals below are for clients. Faults of the folder or the database go to standard error. */

/* `out` starts zeroed. Call stored_recipe_release whatever this returns. */
bool store_load(store *self, const object_name *id, stored_recipe *out, problem *why);

/* True once all of it is durable. It mends any of the objects that are damaged. */
bool store_save(store *self, const stored_recipe *recipe, problem *why);

/* Adds an object_name for each recipe. */
bool store_list(store *self, text *ids, problem *why);

#endif
