#include "server/http/respond.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "server/http/headers.h"
#include "server/http/range.h"

#define REQUEST_ID "X-Request-Id"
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

void responder_choose_id(responder *self) {
    static _Atomic uint64_t next;
    const char *given = request_header(self->connection, REQUEST_ID);
    size_t size =
        given ? strspn(given, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.")
              : 0;
    if (size > 0 && size < sizeof self->request_id && !given[size]) {
        memcpy(self->request_id, given, size + 1);
        return;
    }
    uint64_t number = 0;
    if (next == 0 && getrandom(&number, sizeof number, GRND_NONBLOCK) > 0)
        next += number;
    number = atomic_fetch_add_explicit(&next, 1, memory_order_relaxed);
    for (int digit = 0; digit < 16; digit++)
        self->request_id[digit] = "0123456789abcdef"[number >> (60 - 4 * digit) & 15];
}

/* NULL if the request's origin may not read the reply. */
static const char *allowed_origin(const responder *self) {
    const char *allowed = self->settings->cors_origins;
    if (*allowed == '*')
        return "*";
    const char *given = strchr(allowed, ':') ? request_header(self->connection, "Origin") : NULL;
    size_t size;
    for (const char *origin; given && (origin = settings_next_origin(&allowed, &size));)
        if (strncasecmp(given, origin, size) == 0 && !given[size])
            return given;
    return NULL;
}

static bool origins_are_listed(const responder *self) {
    return strchr(self->settings->cors_origins, ':');
}

/* Adds every header but the request's id. Takes over the response, and gives NULL on failure. */
static struct MHD_Response *with_headers(const responder *self, struct MHD_Response *response,
                                         const header *headers, size_t count) {
    const char *origin = allowed_origin(self);
    const header always[] = {
        {"Access-Control-Allow-Origin", origin},
        {"Access-Control-Expose-Headers",
         origin ? "ETag, Retry-After, Cache-Status, Server-Timing, Planet-Spacing, "
                  "Planet-Height-Range, Accept-Ranges, Content-Range, " REQUEST_ID
                : NULL},
        {"Timing-Allow-Origin", origin},
        {"Vary", origins_are_listed(self) ? "Origin" : NULL},
        {"X-Content-Type-Options", "nosniff"}};
    if (!response ||
        (add_headers(response, headers, count) && add_headers(response, always, COUNT_OF(always))))
        return response;
    MHD_destroy_response(response);
    return NULL;
}

/* The response may be NULL. */
static enum MHD_Result queue(responder *self, int status, struct MHD_Response *response) {
    self->status = status;
    return response && MHD_add_response_header(response, REQUEST_ID, self->request_id) == MHD_YES
               ? MHD_queue_response(self->connection, (unsigned)status, response)
               : MHD_NO;
}

/* Takes over the response, which may be NULL. */
static enum MHD_Result send_with(responder *self, int status, struct MHD_Response *response,
                                 const header *headers, size_t count) {
    response = with_headers(self, response, headers, count);
    enum MHD_Result result = queue(self, status, response);
    if (response)
        MHD_destroy_response(response);
    return result;
}

enum MHD_Result respond_text(responder *self, int status, const char *media_type, text *content) {
    const header headers[] = {{"Content-Type", media_type},
                              {"Cache-Control", "no-store"},
                              {"Retry-After", status == STATUS_UNAVAILABLE ? "1" : NULL},
                              {"Content-Range", self->content_range},
                              {"Allow", status != STATUS_METHOD_NOT_ALLOWED ? NULL
                                        : self->is_for_posts                ? "POST, OPTIONS"
                                                                            : METHODS}};
    struct MHD_Response *response =
        content->failed
            ? NULL
            : MHD_create_response_from_buffer(content->size, content->data, MHD_RESPMEM_MUST_COPY);
    self->bytes = content->size;
    text_free(content);
    return send_with(self, status, response, headers, COUNT_OF(headers));
}

enum MHD_Result respond_problem(responder *self, const problem *why) {
    text document = {0};
    problem_write(why, &document);
    return respond_text(self, why->status, "application/problem+json", &document);
}

enum MHD_Result respond_options(responder *self) {
    static const header headers[] = {
        {"Allow", METHODS},
        {"Access-Control-Allow-Methods", METHODS},
        {"Access-Control-Allow-Headers",
         "Authorization, Content-Encoding, Content-Type, "
         "If-Match, If-None-Match, If-Range, Range, X-API-Key, X-Request-Id, *"},
        {"Access-Control-Max-Age", "86400"}};
    return send_with(self, MHD_HTTP_NO_CONTENT,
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

typedef struct body_part {
    const body *whole;
    byte_range range;
} body_part;

static ssize_t copy_part(void *data, uint64_t offset, char *out, size_t room) {
    const body_part *part = data;
    size_t left = part->range.size - offset;
    return copy_run((void *)part->whole, part->range.first + offset, out,
                    room < left ? room : left);
}

static struct MHD_Response *borrow_part(const body *content, byte_range range) {
    body_part *part = malloc(sizeof *part);
    if (!part)
        return NULL;
    *part = (body_part){content, range};
    struct MHD_Response *response =
        MHD_create_response_from_callback(range.size, 128 << 10, copy_part, part, free);
    if (!response)
        free(part);
    return response;
}

static enum MHD_Result refuse_precondition(responder *self, const char *etag) {
    problem why;
    refuse(&why, STATUS_PRECONDITION_FAILED, NULL,
           "If-Match does not hold this reply's ETag, which is %s.%s", etag,
           *etag == 'W' ? " A weak tag never matches: ask with no Accept-Encoding." : "");
    return respond_problem(self, &why);
}

enum MHD_Result respond_empty(responder *self, int status, const char *name, const char *value) {
    return send_with(self, status, MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT),
                     &(header){name, value}, 1);
}

enum MHD_Result respond_asset(responder *self, const asset *file) {
    encoding which = headers_choose_encoding(self->connection);
    bool is_encoded = which != ENCODING_IDENTITY;
    char etag[24];
    snprintf(etag, sizeof etag, "%s\"%016llx\"", is_encoded ? "W/" : "",
             (unsigned long long)file->hash);
    const header headers[] = {
        {"Content-Type", file->media_type},
        {"Content-Encoding", is_encoded ? encoding_name(which) : NULL},
        {"Vary", "Accept-Encoding"},
        {"Cache-Control", "no-cache"},
        {"ETag", etag},
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
         "connect-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"}};
    precondition state = headers_check_tag(self->connection, etag);
    if (state == PRECONDITION_FAILS)
        return refuse_precondition(self, etag);
    bool unchanged = state == PRECONDITION_UNCHANGED;
    /* A 304 gives the length of the body that it stands for. */
    const body *form = &file->forms[which];
    struct MHD_Response *response = MHD_create_response_from_buffer(
        form->size, form->size ? form->blocks->data : NULL, MHD_RESPMEM_PERSISTENT);
    self->bytes = unchanged ? 0 : form->size;
    return send_with(self, unchanged ? MHD_HTTP_NOT_MODIFIED : STATUS_OK, response, headers,
                     COUNT_OF(headers));
}

static const char *cache_status(const ticket *finished) {
    if (finished->origin == ORIGIN_CACHE)
        return "planetd; hit";
    if (((const reply *)cache_value(finished->answer))->from_disk)
        return "planetd; hit; detail=disk";
    if (finished->origin == ORIGIN_SHARED)
        return "planetd; fwd=uri-miss; collapsed";
    return cache_was_kept(finished->answer) ? "planetd; fwd=uri-miss; stored"
                                            : "planetd; fwd=uri-miss";
}

static struct MHD_Response *wrap_reply(const responder *self, const ticket *finished,
                                       byte_range part) {
    reply *made = cache_value(finished->answer);
    char timing[128] = "cache;desc=hit;dur=0";
    if (finished->origin != ORIGIN_CACHE)
        snprintf(timing, sizeof timing,
                 "queue;dur=%.2f, world;dur=%.2f, render;dur=%.2f, compress;dur=%.2f",
                 1e3 * made->seconds[PHASE_QUEUE], 1e3 * made->seconds[PHASE_WORLD],
                 1e3 * made->seconds[PHASE_RENDER], 1e3 * made->seconds[PHASE_COMPRESS]);
    const range_text range = reply_height_range(made);
    const header headers[] = {
        {"Content-Type", made->media_type},
        {"Content-Encoding",
         made->encoding == ENCODING_IDENTITY ? NULL : encoding_name(made->encoding)},
        {"Vary", "Accept-Encoding"},
        {"ETag", made->label.etag},
        {"Accept-Ranges", "bytes"},
        {"Content-Range", self->content_range},
        {"Cache-Control", made->is_receipt     ? "no-store"
                          : made->is_private   ? "private, no-cache"
                          : made->is_catalogue ? "no-cache"
                                               : "public, max-age=31536000, immutable"},
        {"Cache-Status", cache_status(finished)},
        {"Server-Timing", timing},
        {"Planet-Spacing", made->spacing.digits},
        {"Planet-Height-Range", range.text}};
    return with_headers(self,
                        part.kind == RANGE_PART ? borrow_part(&made->content, part)
                                                : borrow_body(self->connection, &made->content),
                        headers, COUNT_OF(headers));
}

/* If-Range compares strongly. */
static byte_range range_wanted(const responder *self, const reply *made) {
    const char *known = self->range ? request_header(self->connection, "If-Range") : NULL;
    return range_parse(known && strcmp(known, made->label.etag) != 0 ? NULL : self->range,
                       made->content.size);
}

static enum MHD_Result refuse_range(responder *self, size_t size) {
    problem why;
    refuse(&why, STATUS_BAD_RANGE, NULL, "Range: \"%s\" holds none of this reply's %zu bytes.",
           excerpt_of(self->range).text, size);
    snprintf(self->content_range, sizeof self->content_range, "bytes */%zu", size);
    return respond_problem(self, &why);
}

enum MHD_Result respond_ticket(responder *self, const ticket *finished) {
    self->is_for_posts = finished->request.route && finished->request.route->saves;
    if (!finished->answer)
        return respond_problem(self, &finished->why);
    reply *made = cache_value(finished->answer);
    precondition state = headers_check_tag(self->connection, made->label.etag);
    if (state == PRECONDITION_FAILS)
        return refuse_precondition(self, made->label.etag);
    /* A 304 is given the body too: libmicrohttpd drops it, and would otherwise claim a length
     * of 0. */
    bool unchanged = !finished->source.body && state == PRECONDITION_UNCHANGED;
    const byte_range part = unchanged ? (byte_range){0} : range_wanted(self, made);
    if (part.kind == RANGE_UNSATISFIABLE)
        return refuse_range(self, made->content.size);
    if (part.kind == RANGE_PART)
        snprintf(self->content_range, sizeof self->content_range, "bytes %zu-%zu/%zu", part.first,
                 part.first + part.size - 1, made->content.size);
    self->bytes = part.size;
    self->cache = finished->origin == ORIGIN_CACHE    ? "hit"
                  : made->from_disk                   ? "disk"
                  : finished->origin == ORIGIN_SHARED ? "collapsed"
                                                      : "miss";
    /* Building the headers is a sixth of a hit's cost, so the next hit is left the
     * same response. */
    bool alike = finished->origin == ORIGIN_CACHE && made->content.count == 1 &&
                 part.kind == RANGE_WHOLE && !origins_are_listed(self);
    struct MHD_Response *response = alike ? atomic_exchange(&made->envelope, NULL) : NULL;
    response = response ? response : wrap_reply(self, finished, part);
    enum MHD_Result result = queue(self,
                                   unchanged                 ? MHD_HTTP_NOT_MODIFIED
                                   : part.kind == RANGE_PART ? MHD_HTTP_PARTIAL_CONTENT
                                                             : STATUS_OK,
                                   response);
    if (alike && result == MHD_YES)
        self->reusable = response;
    else if (response)
        MHD_destroy_response(response);
    return result;
}

static void free_response(void *response) {
    MHD_destroy_response(response);
}

void responder_finish(responder *self, const ticket *finished) {
    if (!self->reusable)
        return;
    reply *made = cache_value(finished->answer);
    MHD_del_response_header(self->reusable, REQUEST_ID, self->request_id);
    made->free_envelope = free_response;
    struct MHD_Response *spare = atomic_exchange(&made->envelope, self->reusable);
    if (spare)
        MHD_destroy_response(spare);
}
