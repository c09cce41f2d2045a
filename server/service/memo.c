#include "server/service/memo.h"

#include <stdlib.h>
#include <string.h>

typedef struct kept_bytes {
    model head;
    size_t size;
    uint8_t bytes[];
} kept_bytes;

static void free_kept(model *value) {
    free(value);
}

static text memo_key(const text *key) {
    text own = {0};
    text_add_byte(&own, 0); /* which starts no edition and no id */
    text_add_text(&own, key);
    return own;
}

static bool recall(void *worlds, const text *key, body *out) {
    text own = memo_key(key);
    cache_entry *entry = own.failed ? NULL : cache_find(worlds, &own);
    const kept_bytes *kept = entry ? cache_value(entry) : NULL;
    if (kept)
        body_add_bytes(out, kept->bytes, kept->size);
    cache_release(entry);
    text_free(&own);
    return kept != NULL;
}

static void keep(void *worlds, const text *key, const void *bytes, size_t size) {
    text own = memo_key(key);
    kept_bytes *kept = own.failed ? NULL : malloc(sizeof *kept + size);
    if (kept) {
        *kept = (kept_bytes){{free_kept}, size};
        memcpy(kept->bytes, bytes, size);
        cache_offer(worlds, &own, kept, sizeof *kept + size);
    }
    text_free(&own);
}

memo worlds_memo(cache *worlds) {
    return (memo){recall, keep, worlds};
}
