/* A finished answer, shared by the cache and everyone who is sending it. */
#ifndef SERVER_SERVICE_REPLY_H
#define SERVER_SERVICE_REPLY_H

#include "api/base/number.h"
#include "api/compress/encoding.h"
#include "api/request/request.h"
#include "server/cache/disk.h"

typedef enum reply_phase {
    PHASE_QUEUE,
    PHASE_WORLD,
    PHASE_RENDER,
    PHASE_COMPRESS,
    PHASE_COUNT
} reply_phase;

typedef enum reply_failure {
    FAILURE_NONE,
    FAILURE_NO_MEMORY,
    FAILURE_QUEUE_FULL,
    FAILURE_TOO_SLOW,
    FAILURE_STOPPING,
    FAILURE_INTERNAL
} reply_failure;

typedef struct reply {
    reply_failure failure;
    body content;
    bool from_disk, is_catalogue, is_private, is_receipt;
    const char *media_type;
    encoding encoding;
    reply_label label;
    number_text spacing; /* empty where the route has none */
    double seconds[PHASE_COUNT];
    /* What the network side built to send this last time, if it is not in use. */
    void *_Atomic envelope;
    void (*_Atomic free_envelope)(void *envelope);
} reply;

/* Everything but the content. NULL without memory. */
reply *reply_create(const request *asked, encoding coding);

/* Makes the ETag from the content, before that is encoded: encoders differ between processors, and
 * so an encoded reply's tag is weak. */
planet_status reply_tag(reply *self, const planet_runner *runner);

/* Planet-Height-Range's value; empty if the reply has none. */
typedef struct range_text {
    char text[2 * sizeof(number_text) + 2];
} range_text;

range_text reply_height_range(const reply *self);

void reply_free(void *self);
size_t reply_bytes(const reply *self);

bool refuse_failure(reply_failure failure, problem *why);

#endif
