#include "server/cache/cache.h"

#include "tests/unit/support/test.h"

static int values_freed;
static ptrdiff_t loose_bytes;

static void count_free(void *value) {
    values_freed += value != NULL;
}

static void count_bytes(void *total, ptrdiff_t bytes, double since) {
    (void)since;
    *(ptrdiff_t *)total += bytes;
}

typedef struct probe {
    cache_waiter waiter;
    cache_entry *received;
    bool left;
} probe;

static void receive(cache_waiter *self, cache_entry *entry) {
    ((probe *)self)->received = entry;
}
static bool has_left(cache_waiter *self) {
    return ((probe *)self)->left;
}

#define KEY(letters) (&(text){.data = (letters), .size = strlen(letters)})
#define NEW_PROBE                                          \
    {                                                      \
        .waiter = {.wake = receive, .has_left = has_left } \
    }

static cache *small_cache(void) {
    return cache_create(&(cache_spec){35000, 20000, count_free, count_bytes, &loose_bytes});
}

static cache_entry *put(cache *store, char *key, size_t bytes) {
    probe builder = NEW_PROBE;
    cache_entry *entry;
    ck_assert_int_eq(cache_join(store, KEY(key), &builder.waiter, &entry), CACHE_BUILD);
    cache_finish(entry, key, bytes, true);
    return builder.received;
}

static bool holds(cache *store, char *key) {
    cache_entry *entry = cache_find(store, KEY(key));
    bool found = entry && strcmp(cache_value(entry), key) == 0;
    cache_release(entry);
    return found;
}

TEST(the_least_recently_used_goes_first) {
    cache *store = small_cache();
    cache_release(put(store, "a", 10000));
    cache_release(put(store, "b", 10000));
    cache_release(put(store, "c", 10000));
    ck_assert(holds(store, "a"));
    cache_release(put(store, "d", 10000));
    ck_assert(holds(store, "a") && !holds(store, "b") && holds(store, "c") && holds(store, "d"));
    cache_destroy(store);
    ck_assert_int_eq(values_freed, 4);
}

TEST(values_in_use_outlive_eviction_and_are_accounted) {
    cache *store = small_cache();
    cache_entry *evicted = put(store, "a", 19000), *oversized = put(store, "b", 25000);
    cache_release(put(store, "c", 19000));
    ck_assert(!holds(store, "a") && !holds(store, "b") && values_freed == 0);
    ck_assert_int_ge(loose_bytes, 44000);
    cache_release(evicted);
    cache_release(oversized);
    ck_assert(values_freed == 2 && loose_bytes == 0);
    cache_destroy(store);
}

TEST(waiters_share_one_build_until_all_have_left) {
    cache *store = small_cache();
    probe first = NEW_PROBE, second = NEW_PROBE;
    cache_entry *entry, *unused;
    ck_assert_int_eq(cache_join(store, KEY("a"), &first.waiter, &entry), CACHE_BUILD);
    ck_assert_int_eq(cache_join(store, KEY("a"), &second.waiter, &unused), CACHE_WAITING);
    first.left = true;
    ck_assert(!cache_abandon(entry));
    second.left = true;
    ck_assert(cache_abandon(entry));
    cache_release(put(store, "a", 10));
    cache_finish(entry, "late", 10, true);
    ck_assert(first.received == entry && second.received == entry && holds(store, "a"));
    cache_release(first.received);
    cache_release(second.received);
    cache_destroy(store);
}
