#include "server/cache/cache.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <xxhash.h>

#include "server/base/clock.h"
#include "server/base/list.h"

struct cache_entry {
    cache *owner;
    atomic_int references; /* the table holds one */
    void *value;
    size_t bytes;
    double since;
    bool finished, kept, in_table;
    cache_waiter *waiters;
    cache_entry *next_in_bucket;
    list recency;
    uint64_t hash;
    size_t key_size;
    char key[];
};

struct cache {
    cache_spec spec;
    uint64_t hash_seed;   /* random, so that no client can aim keys at one bucket */
    pthread_mutex_t lock; /* guards what follows, and the entries until they are finished */
    size_t bytes;
    list recency; /* of finished entries, oldest first */
    size_t bucket_count;
    cache_entry *buckets[];
};

cache *cache_create(const cache_spec *spec) {
    size_t buckets = spec->capacity / 4096 + 256;
    cache *self = calloc(1, sizeof *self + buckets * sizeof(cache_entry *));
    if (!self)
        return NULL;
    self->spec = *spec;
    self->bucket_count = buckets;
    if (getrandom(&self->hash_seed, sizeof self->hash_seed, GRND_NONBLOCK) < 0)
        self->hash_seed = (uintptr_t)self;
    pthread_mutex_init(&self->lock, NULL);
    list_init(&self->recency);
    return self;
}

static void account(const cache_entry *entry, ptrdiff_t sign) {
    const cache_spec *spec = &entry->owner->spec;
    if (spec->account && entry->bytes != 0)
        spec->account(spec->context, sign * (ptrdiff_t)entry->bytes, entry->since);
}

size_t cache_bytes(cache *self) {
    pthread_mutex_lock(&self->lock);
    size_t bytes = self->bytes;
    pthread_mutex_unlock(&self->lock);
    return bytes;
}

void *cache_value(const cache_entry *entry) {
    return entry->value;
}
bool cache_was_kept(const cache_entry *entry) {
    return entry->kept;
}
void cache_retain(cache_entry *entry) {
    atomic_fetch_add_explicit(&entry->references, 1, memory_order_relaxed);
}

void cache_release(cache_entry *entry) {
    if (!entry || atomic_fetch_sub_explicit(&entry->references, 1, memory_order_acq_rel) > 1)
        return;
    if (entry->value)
        entry->owner->spec.free_value(entry->value);
    account(entry, -1);
    free(entry);
}

/* Where the key's entry is linked, or else the empty link at the end of its bucket. */
static cache_entry **link_to(cache *self, uint64_t hash, const char *key, size_t size) {
    cache_entry **link = &self->buckets[hash % self->bucket_count];
    while (*link && ((*link)->hash != hash || (*link)->key_size != size ||
                     memcmp((*link)->key, key, size) != 0))
        link = &(*link)->next_in_bucket;
    return link;
}

static void leave_table(cache_entry *entry) {
    if (entry->in_table)
        *link_to(entry->owner, entry->hash, entry->key, entry->key_size) = entry->next_in_bucket;
    entry->in_table = false;
}

/* Chains the entries that no longer fit, to be dropped once the lock is free. */
static cache_entry *evict(cache *self, size_t capacity) {
    cache_entry *evicted = NULL;
    while (self->bytes > capacity) {
        cache_entry *oldest = OWNER_OF(self->recency.next, cache_entry, recency);
        list_remove(&oldest->recency);
        leave_table(oldest);
        self->bytes -= oldest->bytes;
        oldest->next_in_bucket = evicted;
        evicted = oldest;
    }
    return evicted;
}

static void drop(cache_entry *chain) {
    for (cache_entry *next; chain; chain = next) {
        next = chain->next_in_bucket; // NOLINT(clang-analyzer-unix.Malloc): the table's reference
                                      // keeps it
        account(chain, 1);
        cache_release(chain);
    }
}

void cache_destroy(cache *self) {
    if (self)
        drop(evict(self, 0));
    free(self);
}

static cache_entry *use(cache_entry *entry) {
    list_remove(&entry->recency);
    list_insert_before(&entry->owner->recency, &entry->recency);
    cache_retain(entry);
    return entry;
}

cache_entry *cache_find(cache *self, const text *key) {
    uint64_t hash = XXH3_64bits_withSeed(key->data, key->size, self->hash_seed);
    pthread_mutex_lock(&self->lock);
    cache_entry *entry = *link_to(self, hash, key->data, key->size);
    entry = entry && entry->finished ? use(entry) : NULL;
    pthread_mutex_unlock(&self->lock);
    return entry;
}

static size_t common_start(const char *a, const char *b, size_t size) {
    const size_t stride = 512;
    size_t same = 0;
    while (same + stride <= size && memcmp(a + same, b + same, stride) == 0)
        same += stride;
    while (same < size && a[same] == b[same])
        same++;
    return same;
}

cache_entry *cache_find_nearest(cache *self, const text *key, size_t *common) {
    int looks = 256;
    cache_entry *nearest = NULL;
    *common = 0;
    pthread_mutex_lock(&self->lock);
    for (list *link = self->recency.previous; link != &self->recency && looks-- > 0;
         link = link->previous) {
        cache_entry *each = OWNER_OF(link, cache_entry, recency);
        size_t same = common_start(each->key, key->data,
                                   each->key_size < key->size ? each->key_size : key->size);
        nearest = same > *common ? each : nearest;
        *common = same > *common ? same : *common;
    }
    if (nearest)
        cache_retain(nearest);
    pthread_mutex_unlock(&self->lock);
    return nearest;
}

static cache_entry *new_entry(cache *self, uint64_t hash, const text *key) {
    cache_entry *entry = malloc(sizeof *entry + key->size);
    if (entry) {
        *entry = (cache_entry){.owner = self,
                               .references = 1,
                               .since = clock_now(),
                               .in_table = true,
                               .hash = hash,
                               .key_size = key->size};
        memcpy(entry->key, key->data, key->size);
    }
    return entry;
}

cache_outcome cache_join(cache *self, const text *key, cache_waiter *waiter, cache_entry **entry) {
    uint64_t hash = XXH3_64bits_withSeed(key->data, key->size, self->hash_seed);
    pthread_mutex_lock(&self->lock);
    cache_entry **link = link_to(self, hash, key->data, key->size);
    cache_outcome outcome = !*link ? CACHE_BUILD : (*link)->finished ? CACHE_HIT : CACHE_WAITING;
    if (outcome == CACHE_BUILD)
        *entry = *link = new_entry(self, hash, key);
    if (!*link) {
        outcome = CACHE_NO_MEMORY;
    } else if (outcome == CACHE_HIT) {
        *entry = use(*link);
    } else {
        waiter->next = (*link)->waiters;
        (*link)->waiters = waiter;
    }
    pthread_mutex_unlock(&self->lock);
    return outcome;
}

void cache_finish(cache_entry *entry, void *value, size_t bytes, bool keep) {
    cache *self = entry->owner;
    pthread_mutex_lock(&self->lock);
    entry->value = value;
    entry->bytes = bytes + sizeof *entry + entry->key_size;
    entry->finished = true;
    entry->kept = keep && entry->in_table && entry->bytes <= self->spec.largest_kept;
    if (entry->kept) {
        cache_retain(entry);
        list_insert_before(&self->recency, &entry->recency);
        self->bytes += entry->bytes;
    } else {
        leave_table(entry);
    }
    cache_waiter *waiter = entry->waiters;
    cache_entry *evicted = evict(self, self->spec.capacity);
    pthread_mutex_unlock(&self->lock);

    if (!entry->kept)
        account(entry, 1);
    for (cache_waiter *next; waiter; waiter = next) {
        next = waiter->next;
        cache_retain(entry);
        waiter->wake(waiter, entry);
    }
    cache_release(entry);
    drop(evicted);
}

void cache_offer(cache *self, const text *key, void *value, size_t bytes) {
    uint64_t hash = XXH3_64bits_withSeed(key->data, key->size, self->hash_seed);
    pthread_mutex_lock(&self->lock);
    cache_entry **link = link_to(self, hash, key->data, key->size);
    cache_entry *entry = *link ? NULL : (*link = new_entry(self, hash, key));
    pthread_mutex_unlock(&self->lock);
    if (entry)
        cache_finish(entry, value, bytes, true);
    else
        self->spec.free_value(value);
}

bool cache_abandon(cache_entry *entry) {
    pthread_mutex_lock(&entry->owner->lock);
    cache_waiter *waiter = entry->waiters;
    while (waiter && waiter->has_left && waiter->has_left(waiter))
        waiter = waiter->next;
    if (!waiter)
        leave_table(entry);
    pthread_mutex_unlock(&entry->owner->lock);
    return !waiter;
}

void cache_close(cache_entry *entry) {
    pthread_mutex_lock(&entry->owner->lock);
    leave_table(entry);
    pthread_mutex_unlock(&entry->owner->lock);
}
