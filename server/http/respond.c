#include "server/http/respond.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define METHODS "GET, HEAD, POST, OPTIONS"

/* A header whose value is NULL or empty is left out. */
typedef struct header {
    const char *name, *value;
} header;

static bool add_headers(struct MHD_Response *response, const header *headers, size_t count) {
    for (const header *each = headers; each < headers + count; each++)
        if (each->value && *each->value &&
            MHD_add_response_header(response, each->name, each->value) != MHD_YES)
            return false;
    return true;
}

/* Takes over the response, which may be NULL. */
static enum MHD_Result send_with(struct MHD_Connection *connection, int status,
                                 struct MHD_Response *response, const header *headers,
                                 size_t count) {
    static const header always[] = {
        {"Access-Control-Allow-Origin", "*"},
        {"Access-Control-Expose-Headers",
         "ETag, Retry-After, Cache-Status, Server-Timing, Planet-Spacing"},
        {"Timing-Allow-Origin", "*"},
        {"X-Content-Type-Options", "nosniff"}};
    if (!response)
        return MHD_NO;
    bool complete =
        add_headers(response, headers, count) && add_headers(response, always, COUNT_OF(always));
    enum MHD_Result result =
        complete ? MHD_queue_response(connection, (unsigned)status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result respond_text(struct MHD_Connection *connection, int status, const char *media_type,
                             text *content) {
    const header headers[] = {{"Content-Type", media_type},
                              {"Cache-Control", "no-store"},
                              {"Retry-After", status == STATUS_UNAVAILABLE ? "1" : NULL},
                              {"Allow", status == STATUS_METHOD_NOT_ALLOWED ? METHODS : NULL}};
    struct MHD_Response *response =
        content->failed
            ? NULL
            : MHD_create_response_from_buffer(content->size, content->data, MHD_RESPMEM_MUST_COPY);
    text_free(content);
    return send_with(connection, status, response, headers, COUNT_OF(headers));
}

enum MHD_Result respond_problem(struct MHD_Connection *connection, const problem *why) {
    text document = {0};
    problem_write(why, &document);
    return respond_text(connection, why->status, "application/problem+json", &document);
}

enum MHD_Result respond_options(struct MHD_Connection *connection) {
    static const header headers[] = {
        {"Allow", METHODS},
        {"Access-Control-Allow-Methods", METHODS},
        {"Access-Control-Allow-Headers",
         "Authorization, Content-Encoding, Content-Type, If-None-Match, *"},
        {"Access-Control-Max-Age", "86400"}};
    return send_with(connection, MHD_HTTP_NO_CONTENT,
                     MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT), headers,
                     COUNT_OF(headers));
}

static ssize_t copy_run(void *content, uint64_t offset, char *out, size_t room) {
    const body_block run = body_run(content, offset, room);
    memcpy(out, run.data, run.size);
    return (ssize_t)run.size;
}

/* libmicrohttpd 0.9.75 copies a list of blocks into what the request left of the connection's
 * 32 KB, and aborts the process if it does not fit. */
static bool list_fits(struct MHD_Connection *connection, size_t blocks) {
    return blocks <= 256 &&
           MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
                   ->header_size <= 4096 &&
           MHD_get_connection_values(connection, MHD_HEADER_KIND | MHD_COOKIE_KIND, NULL, NULL) <=
               48 &&
           !request_header(connection, "Transfer-Encoding");
}

static struct MHD_Response *borrow_body(struct MHD_Connection *connection, body *content) {
    if (content->count == 1)
        return MHD_create_response_from_buffer(content->size, content->blocks->data,
                                               MHD_RESPMEM_PERSISTENT);
    if (!list_fits(connection, content->count))
        return MHD_create_response_from_callback(content->size, 128 << 10, copy_run, content, NULL);
    struct MHD_IoVec *runs = calloc(content->count + 1, sizeof *runs);
    for (size_t i = 0; runs && i < content->count; i++)
        runs[i] = (struct MHD_IoVec){content->blocks[i].data, content->blocks[i].size};
    struct MHD_Response *response =
        runs ? MHD_create_response_from_iovec(runs, (unsigned)content->count, NULL, NULL) : NULL;
    free(runs);
    return response;
}

/* If-None-Match holds a list or a star, and compares weakly. */
static bool is_known(const char *known, const char *etag) {
    return known && (strcmp(known, "*") == 0 || strstr(known, strchr(etag, '"')));
}

static const char *cache_status(const ticket *settled) {
    if (settled->origin == ORIGIN_CACHE)
        return "planetd; hit";
    if (settled->origin == ORIGIN_SHARED)
        return "planetd; fwd=uri-miss; collapsed";
    return cache_was_kept(settled->answer) ? "planetd; fwd=uri-miss; stored"
                                           : "planetd; fwd=uri-miss";
}

enum MHD_Result respond_ticket(struct MHD_Connection *connection, const ticket *settled) {
    if (!settled->answer)
        return respond_problem(connection, &settled->why);
    reply *made = cache_value(settled->answer);
    char timing[128] = "cache;desc=hit;dur=0";
    if (settled->origin != ORIGIN_CACHE)
        snprintf(timing, sizeof timing,
                 "queue;dur=%.2f, world;dur=%.2f, render;dur=%.2f, compress;dur=%.2f",
                 1e3 * made->seconds[PHASE_QUEUE], 1e3 * made->seconds[PHASE_WORLD],
                 1e3 * made->seconds[PHASE_RENDER], 1e3 * made->seconds[PHASE_COMPRESS]);
    const header headers[] = {{"Content-Type", made->media_type},
                              {"Content-Encoding", made->encoding == ENCODING_IDENTITY
                                                       ? NULL
                                                       : encoding_name(made->encoding)},
                              {"Vary", "Accept-Encoding"},
                              {"ETag", made->etag},
                              {"Cache-Control", "public, max-age=31536000, immutable"},
                              {"Cache-Status", cache_status(settled)},
                              {"Server-Timing", timing},
                              {"Planet-Spacing", made->spacing.digits}};
    /* A 304 is given the body too: libmicrohttpd drops it, and would otherwise claim a length of 0.
     */
    bool unchanged =
        !settled->source.body && is_known(request_header(connection, "If-None-Match"), made->etag);
    return send_with(connection, unchanged ? MHD_HTTP_NOT_MODIFIED : STATUS_OK,
                     borrow_body(connection, &made->content), headers, COUNT_OF(headers));
}
