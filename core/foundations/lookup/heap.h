/* A binary heap, which gives back the least key first. */
#ifndef CORE_FOUNDATIONS_LOOKUP_HEAP_H
#define CORE_FOUNDATIONS_LOOKUP_HEAP_H

#include <stdint.h>
#include <stdlib.h>

typedef struct heap {
    size_t count;
    uint64_t keys[]; /* from index 1 */
} heap;

/* With room for `most` keys; NULL without memory. Release with free(). */
static inline heap *heap_create(size_t most) {
    heap *self = malloc(sizeof *self + (most + 2) * sizeof *self->keys);
    if (self)
        self->count = 0;
    return self;
}

static inline void heap_push(heap *self, uint64_t key) {
    size_t at = ++self->count;
    for (; at > 1 && self->keys[at / 2] > key; at /= 2)
        self->keys[at] = self->keys[at / 2];
    self->keys[at] = key;
}

static inline uint64_t heap_pop(heap *self) {
    uint64_t least = self->keys[1], last = self->keys[self->count--];
    size_t at = 1;
    for (size_t child = 2; child <= self->count; at = child, child *= 2) {
        child += self->keys[child + 1] < self->keys[child];
        if (last <= self->keys[child])
            break;
        self->keys[at] = self->keys[child];
    }
    self->keys[at] = last;
    return least;
}

#endif
