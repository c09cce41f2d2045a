/* A reply's bytes as a list of blocks, so that large arrays are sent from where they were made.
 * A failed allocation sticks, as in a text. */
#ifndef API_BASE_BODY_H
#define API_BASE_BODY_H

#include "api/base/text.h"
#include "core/planet.h"

typedef struct body_block {
    uint8_t *data;
    size_t offset, size;
} body_block;

/* Starts zeroed. */
typedef struct body {
    body_block *blocks;
    size_t count, capacity;
    size_t size;
    bool failed;
} body;

void body_free(body *self);

static inline planet_status body_status(const body *self) {
    return self->failed ? PLANET_NO_MEMORY : PLANET_OK;
}

/* These take over what they are given, even when they fail. NULL data counts as a failure. */
void body_adopt(body *self, void *data, size_t size);
void body_adopt_text(body *self, text *from);
void body_adopt_body(body *self, body *from);

void body_add_bytes(body *self, const void *bytes, size_t size);

/* The part of a range that lies in its first block. */
body_block body_run(const body *self, size_t offset, size_t size);

/* A range as one run: in place if it can be, else copied into `scratch`. NULL without memory. */
const uint8_t *body_read(const body *self, size_t offset, size_t size, text *scratch);

/* Gives the system back the pages of a range that will not be read again. */
void body_discard(const body *self, size_t offset, size_t size);

/* Joins the blocks into one. */
void body_flatten(body *self);

/* Writes slices in parallel and appends them in order. */
typedef planet_status (*slice_writer)(void *data, size_t index, text *out);
planet_status body_add_slices(body *self, const planet_runner *runner, size_t count,
                              slice_writer write, void *data);

/* The same for a JSON object that `head` opens and that ends with a list of the
 * slices' elements. */
planet_status body_add_list(body *self, const char *head, const planet_runner *runner, size_t count,
                            slice_writer write, void *data);

/* Slice `index` of `total` items cut into runs of `per_slice`. */
typedef struct slice_span {
    size_t first, count;
} slice_span;

static inline size_t slice_count(size_t total, size_t per_slice) {
    return (total + per_slice - 1) / per_slice;
}

static inline slice_span slice_at(size_t index, size_t total, size_t per_slice) {
    size_t first = index * per_slice;
    return (slice_span){first, total - first < per_slice ? total - first : per_slice};
}

#endif
