/* The field is evaluated a batch at a time, so that its working arrays stay in the L1 cache. */
#ifndef CORE_FOUNDATIONS_BASE_BATCH_H
#define CORE_FOUNDATIONS_BASE_BATCH_H

#include <string.h>

#include "core/foundations/base/vec.h"

enum { BATCH = 256, BATCH_LANES = 16 };

typedef struct direction_batch {
    _Alignas(64) double x[BATCH];
    double y[BATCH], z[BATCH];
    size_t count;
} direction_batch;

static inline vec3 batch_get(const direction_batch *batch, size_t i) {
    return (vec3){batch->x[i], batch->y[i], batch->z[i]};
}

static inline void batch_set(direction_batch *batch, size_t i, vec3 direction) {
    batch->x[i] = direction.x;
    batch->y[i] = direction.y;
    batch->z[i] = direction.z;
}

/* Sets the count, and fills the last vector's spare lanes, which kernels read. */
static inline void batch_seal(direction_batch *batch, size_t count) {
    batch->count = count;
    for (size_t i = count; i % BATCH_LANES; i++)
        batch_set(batch, i, (vec3){1, 0, 0});
}

/* Some of a batch's points, and where each came from. */
typedef struct batch_subset {
    direction_batch points;
    uint16_t source[BATCH];
} batch_subset;

/* Takes the points whose share is above 0. */
static inline size_t batch_select(const direction_batch *from, const float *shares,
                                  batch_subset *out) {
    memset(out->source, 0, sizeof out->source);
    size_t count = 0;
    for (size_t i = 0; i < from->count; i++) {
        batch_set(&out->points, count, batch_get(from, i));
        out->source[count] = (uint16_t)i;
        count += shares[i] > 0;
    }
    batch_seal(&out->points, count);
    return count;
}

static inline void batch_normalize(direction_batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        batch_set(batch, i, vec_unit(batch_get(batch, i)));
}

#endif
