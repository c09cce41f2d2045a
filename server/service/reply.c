#include "server/service/reply.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "api/request/route.h"

reply *reply_create(const request *asked, encoding coding) {
    reply *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (reply){.media_type = route_media_type(asked->route),
                    .encoding = coding,
                    .label.heights = {NAN, NAN},
                    .is_catalogue = asked->route->is_catalogue,
                    .is_private = asked->route->links_absolutely,
                    .is_receipt = asked->route->saves};
    double spacing = route_takes(asked->route, PARAM_SPACING) ? option_spacing(asked) : NAN;
    if (!isnan(spacing))
        self->spacing = number_exact(spacing);
    return self;
}

enum { HASHED_SLICE = 1 << 20 };

static planet_status hash_slice(void *content, size_t index, text *out) {
    const body *whole = content;
    const slice_span span = slice_at(index, whole->size, HASHED_SLICE);
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset(&state);
    for (size_t done = 0; done < span.count;) {
        const body_block run = body_run(whole, span.first + done, span.count - done);
        XXH3_128bits_update(&state, run.data, run.size);
        done += run.size;
    }
    const XXH128_hash_t hash = XXH3_128bits_digest(&state);
    text_add_bytes(out, &hash, sizeof hash);
    return PLANET_OK;
}

planet_status reply_tag(reply *self, const planet_runner *runner) {
    body hashes = {0};
    /* Equal 16-bit heights mean other metres in another range. */
    const range_text range = reply_height_range(self);
    body_add_bytes(&hashes, range.text, strlen(range.text) + 1);
    planet_status status = body_add_slices(
        &hashes, runner, slice_count(self->content.size, HASHED_SLICE), hash_slice, &self->content);
    body_flatten(&hashes);
    status = status == PLANET_OK ? body_status(&hashes) : status;
    if (status == PLANET_OK) {
        const XXH128_hash_t hash =
            XXH3_128bits_withSeed(hashes.blocks->data, hashes.size, self->encoding);
        snprintf(self->label.etag, sizeof self->label.etag, "%s\"%016" PRIx64 "%016" PRIx64 "\"",
                 self->encoding == ENCODING_IDENTITY ? "" : "W/", hash.high64, hash.low64);
    }
    body_free(&hashes);
    return status;
}

range_text reply_height_range(const reply *self) {
    const height_span *heights = &self->label.heights;
    range_text range = {""};
    if (!isnan(heights->low))
        snprintf(range.text, sizeof range.text, "%s, %s", number_exact(heights->low).digits,
                 number_exact(heights->high).digits);
    return range;
}

void reply_free(void *self) {
    reply *made = self;
    if (made->envelope)
        made->free_envelope(made->envelope);
    body_free(&made->content);
    free(made);
}

size_t reply_bytes(const reply *self) {
    enum { ENVELOPE_BYTES = 2048 };
    return sizeof *self + ENVELOPE_BYTES + self->content.size +
           self->content.capacity * sizeof(body_block);
}

bool refuse_failure(reply_failure failure, problem *why) {
    switch (failure) {
    case FAILURE_NO_MEMORY:
        return refuse_no_memory(why);
    case FAILURE_QUEUE_FULL:
        return refuse(why, STATUS_UNAVAILABLE, NULL,
                      "The server's queue is full (--max-queue); try again shortly.");
    case FAILURE_TOO_SLOW:
        return refuse(why, STATUS_UNAVAILABLE, NULL,
                      "This was not finished within the time limit (--job-seconds); try again, or "
                      "ask for less.");
    case FAILURE_STOPPING:
        return refuse(why, STATUS_UNAVAILABLE, NULL, "The server is shutting down; try again.");
    default:
        return refuse(
            why, STATUS_SERVER_ERROR, NULL,
            "The generator rejected a request that passed its checks. This is a bug in planetd.");
    }
}
