/* Somewhere to keep bytes that many replies have in common. It may forget them at any time. */
#ifndef API_BASE_MEMO_H
#define API_BASE_MEMO_H

#include "api/base/body.h"

/* Both functions copy, and may be called from any thread. */
typedef struct memo {
    /* Adds what was kept under the key to `out`, or returns false. */
    bool (*recall)(void *context, const text *key, body *out);
    void (*keep)(void *context, const text *key, const void *bytes, size_t size);
    void *context;
} memo;

#endif
