/* The memory that requests keep: their bodies, and what those were parsed into. */
#ifndef SERVER_SERVICE_HOLDING_H
#define SERVER_SERVICE_HOLDING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* Up to the first is counted with its connection. Up to the second may use the reserve. */
enum { HOLDING_FREE_BYTES = 4096, HOLDING_SMALL_BYTES = 256 << 10 };

/* Starts zeroed, but for its limit. */
typedef struct holdings {
    size_t limit;
    _Atomic size_t small, large;
} holdings;

/* One request's. Starts zeroed. */
typedef struct holding {
    size_t bytes;
    bool large;              /* may be set early, to keep it out of the reserve */
    _Atomic size_t *counted; /* where its bytes are; may be NULL */
} holding;

/* False if there is too much. The holding must then be released. */
bool holding_add(holding *self, holdings *all, size_t bytes);
void holding_release(holding *self);

#endif
