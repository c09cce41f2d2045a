#include "server/service/reply.h"

#include <inttypes.h>
#include <math.h>
#include <meshoptimizer.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>
#include <zlib.h>

#include "api/base/version.h"
#include "api/request/route.h"

/* The key and the encoders decide the bytes, so the tag need not read them. */
static void write_etag(reply *self, const text *key) {
    static const char encoders[] = PLANETD_VERSION " " ZLIB_VERSION;
    XXH128_hash_t hash = XXH3_128bits_withSeed(
        key->data, key->size,
        XXH3_64bits_withSeed(encoders, sizeof encoders, MESHOPTIMIZER_VERSION));
    snprintf(self->etag, sizeof self->etag, "%s\"%016" PRIx64 "%016" PRIx64 "\"",
             self->encoding == ENCODING_IDENTITY ? "" : "W/", hash.high64, hash.low64);
}

reply *reply_create(const request *asked, encoding coding, const text *key) {
    reply *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (reply){.media_type = route_media_type(asked->route),
                    .encoding = coding,
                    .heights = {NAN, NAN},
                    .is_catalogue = asked->route->is_catalogue,
                    .is_private = asked->route->links_absolutely};
    double spacing = route_takes(asked->route, PARAM_SPACING) ? option_spacing(asked) : NAN;
    if (!isnan(spacing))
        self->spacing = number_exact(spacing);
    write_etag(self, key);
    return self;
}

void reply_tag_content(reply *self) {
    uint64_t hash = 0;
    for (size_t i = 0; i < self->content.count; i++)
        hash =
            XXH3_64bits_withSeed(self->content.blocks[i].data, self->content.blocks[i].size, hash);
    snprintf(self->etag, sizeof self->etag, "%s\"%016" PRIx64 "\"",
             self->encoding == ENCODING_IDENTITY ? "" : "W/", hash);
}

range_text reply_height_range(const reply *self) {
    range_text range = {""};
    if (!isnan(self->heights.low))
        snprintf(range.text, sizeof range.text, "%s, %s", number_exact(self->heights.low).digits,
                 number_exact(self->heights.high).digits);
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
