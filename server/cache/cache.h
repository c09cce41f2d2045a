/* A least-recently-used cache bounded in bytes. A value that is still being built has an entry
 * too, so that everyone who wants it can wait for the one build without holding a thread. */
#ifndef SERVER_CACHE_CACHE_H
#define SERVER_CACHE_CACHE_H

#include "api/base/text.h"

typedef struct cache cache;
typedef struct cache_entry cache_entry;

typedef struct cache_waiter {
    /* Called once, on the builder's thread, with a reference for the waiter to release. */
    void (*wake)(struct cache_waiter *self, cache_entry *entry);
    /* Whether it has stopped caring. Called with the cache locked; may be NULL. */
    bool (*has_left)(struct cache_waiter *self);
    struct cache_waiter *next;
} cache_waiter;

typedef struct cache_spec {
    size_t capacity, largest_kept; /* bytes */
    void (*free_value)(void *value);
    /* Told of bytes that references keep alive outside the cache, and again when they are freed.
     * `since` is when their entry was first asked for, as clock_now. */
    void (*account)(void *context, ptrdiff_t bytes, double since);
    void *context;
} cache_spec;

cache *cache_create(const cache_spec *spec);

/* Every reference must have been released. */
void cache_destroy(cache *self);

/* A reference to a finished entry, or NULL. */
cache_entry *cache_find(cache *self, const text *key);

/* Likewise, of those lately used, the one whose key starts most like this. *common is for how many
 * bytes. */
cache_entry *cache_find_nearest(cache *self, const text *key, size_t *common);

typedef enum cache_outcome {
    CACHE_HIT,     /* *entry is a reference to a finished entry */
    CACHE_WAITING, /* someone else is building it; the waiter may be woken at any moment */
    CACHE_BUILD,   /* the caller must pass *entry to cache_finish, which also wakes its waiter */
    CACHE_NO_MEMORY
} cache_outcome;

cache_outcome cache_join(cache *self, const text *key, cache_waiter *waiter, cache_entry **entry);

/* Takes over the value, which may be NULL, and wakes the waiters. Only they see it
 * unless `keep`. */
void cache_finish(cache_entry *entry, void *value, size_t bytes, bool keep);

/* Takes over a value that was made outside the cache, and keeps it unless its key is there. */
void cache_offer(cache *self, const text *key, void *value, size_t bytes);

/* If all of an unfinished entry's waiters have left, closes it to new ones and returns true. */
bool cache_abandon(cache_entry *entry);

/* Closes an unfinished entry to new waiters: the next to ask builds another. */
void cache_close(cache_entry *entry);

size_t cache_bytes(cache *self);
void *cache_value(const cache_entry *entry);
bool cache_was_kept(const cache_entry *entry);
void cache_retain(cache_entry *entry);

/* Accepts NULL. */
void cache_release(cache_entry *entry);

#endif
