#include "server/http/exchange.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "server/base/clock.h"
#include "server/http/access_log.h"
#include "server/http/headers.h"
#include "server/http/nginx.h"
#include "server/http/pages.h"
#include "server/http/watch.h"

typedef enum exchange_stage {
    STAGE_HEADERS,
    STAGE_UPLOAD,
    STAGE_MISSED,
    STAGE_FINISHED
} exchange_stage;

typedef struct exchange {
    ticket ticket;
    http_front *front;
    responder to;
    double start;
    char method[17];
    _Atomic exchange_stage stage; /* storing FINISHED hands the ticket back from the worker */
    int socket;
    bool may_probe;
    atomic_bool left; /* before its reply was ready */
    text upload;
    size_t upload_size; /* counts on after the limit, when bytes are no longer kept */
    char target[];
} exchange;

void *exchange_begin(void *front, const char *target, struct MHD_Connection *connection) {
    size_t size = strlen(target) + 1;
    exchange *self = malloc(sizeof *self + size);
    if (!self)
        return NULL;
    *self = (exchange){.front = front, .start = clock_now(), .method = "-"};
    self->ticket.service = self->front->service;
    self->to = (responder){connection, self->front->service->settings, .request_id = "-"};
    watch_enter(connection, WATCH_RECEIVING, self->start);
    memcpy(self->target, target, size);
    self->front->open++;
    /* libmicrohttpd parses the query next, in place, and hangs if it has hundreds of names. */
    char *query = strchr(target, '?');
    if (query)
        query[1] = 0;
    return self;
}

static void record(exchange *self) {
    metrics *counts = &self->front->service->metrics;
    double now = clock_now();
    self->to.bytes *= strcmp(self->method, "HEAD") != 0 && !self->left;
    if (self->left || !self->to.status)
        self->to.status = STATUS_CLIENT_LEFT;

    metrics_count_request(counts, &self->ticket.request, self->to.status);
    metrics_add(counts, COUNT_BYTES_SENT, self->to.bytes);
    histogram_observe(&counts->request_time, now - self->start);
    spool *log = self->front->log;
    if (log && !access_log_write(log, &self->to, self->method, self->target, now - self->start))
        metrics_add(counts, COUNT_LINES_DROPPED, 1);
}

void exchange_end(void *front, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode how) {
    (void)how;
    exchange *self = *state;
    if (!self)
        return;
    watch_enter(connection, WATCH_IDLE, clock_now());
    record(self);
    responder_finish(&self->to, &self->ticket);
    ticket_release(&self->ticket);
    text_free(&self->upload);
    free(self);
    *state = NULL;
    ((http_front *)front)->open--;
}

typedef struct framing {
    const char *length;
    bool chunked, conflicting;
} framing;

static enum MHD_Result read_framing(void *data, enum MHD_ValueKind kind, const char *name,
                                    const char *value) {
    (void)kind;
    framing *self = data;
    if (strcasecmp(name, "Content-Length") == 0) {
        self->conflicting |= self->length && strcmp(self->length, value) != 0;
        self->length = value;
    }
    self->chunked |= strcasecmp(name, "Transfer-Encoding") == 0;
    return MHD_YES;
}

static int body_limit_mb(const exchange *self) {
    return self->front->service->settings->limits.max_body_mb;
}

static bool check_body_size(exchange *self, double size) {
    return size <= (double)body_limit_mb(self) * (1 << 20) ||
           refuse(&self->ticket.why, STATUS_TOO_LARGE, NULL,
                  "The body is over the limit of %d MB (--max-body-mb).", body_limit_mb(self));
}

static bool check_framing(exchange *self) {
    framing found = {0};
    MHD_get_connection_values(self->to.connection, MHD_HEADER_KIND, read_framing, &found);
    if (found.conflicting || (found.length && found.chunked))
        return refuse(
            &self->ticket.why, STATUS_BAD_REQUEST, NULL,
            "The body's length is given twice: send one Content-Length, or Transfer-Encoding.");
    double size = found.length ? strtod(found.length, NULL) : 0;
    self->ticket.held.large = size > HOLDING_SMALL_BYTES;
    return check_body_size(self, size) && ticket_hold(&self->ticket, strlen(self->target));
}

static enum MHD_Result take_upload(exchange *self, const char *bytes, size_t *size) {
    watch_hear(self->to.connection);
    self->upload_size += *size;
    if (!self->ticket.why.status && check_body_size(self, (double)self->upload_size) &&
        ticket_hold(&self->ticket, *size))
        text_add_bytes(&self->upload, bytes, *size);
    else {
        text_free(&self->upload);
        holding_release(&self->ticket.held);
    }
    *size = 0;
    /* No reply can be sent in mid-upload, so a chunked body over the limit is drained, up to a
     * point. */
    return self->upload_size >> 20 < 4 * (size_t)body_limit_mb(self) + 16 ? MHD_YES : MHD_NO;
}

static void resume(ticket *finished) {
    exchange *self = OWNER_OF(finished, exchange, ticket);
    http_front *front = self->front;
    struct MHD_Connection *connection = self->to.connection;
    self->stage = STAGE_FINISHED;
    MHD_resume_connection(connection);
    front->waiting--;
}

/* A client that has only finished sending looks like one that has gone. An interim reply tells
 * them apart: a closed socket answers it with a reset, which the next call sees. */
static bool has_left(ticket *waiting) {
    static const char probe[] = "HTTP/1.1 100 Continue\r\n\r\n";
    exchange *self = OWNER_OF(waiting, exchange, ticket);
    struct pollfd state = {.fd = self->socket, .events = POLLRDHUP};
    if (poll(&state, 1, 0) <= 0)
        return false;
    if (self->may_probe)
        send(self->socket, probe, sizeof probe - 1, MSG_NOSIGNAL | MSG_DONTWAIT);
    self->may_probe = false;
    self->left = state.revents & (POLLERR | POLLHUP);
    return self->left;
}

static enum MHD_Result wait_for_work(exchange *self, const char *version) {
    self->front->waiting++;
    if (self->front->stopping) {
        self->front->waiting--;
        refuse_failure(FAILURE_STOPPING, &self->ticket.why);
        return respond_problem(&self->to, &self->ticket.why);
    }
    self->socket =
        MHD_get_connection_info(self->to.connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    self->may_probe = strcmp(version, MHD_HTTP_VERSION_1_1) == 0;
    MHD_suspend_connection(self->to.connection);
    ticket_submit(&self->ticket);
    return MHD_YES;
}

/* The target of a request made as if to a proxy starts with a scheme and a host. */
static const char *local_target(const char *target) {
    size_t scheme = strncasecmp(target, "http://", 7) == 0    ? 7
                    : strncasecmp(target, "https://", 8) == 0 ? 8
                                                              : 0;
    return scheme ? target + scheme + strcspn(target + scheme, "/?") : target;
}

/* The target without the prefix, if it has that. */
static const char *strip_prefix(const char *target, const char *prefix) {
    prefix += strspn(prefix, "/");
    size_t size = strlen(prefix);
    size -= size > 0 && prefix[size - 1] == '/';
    return size > 0 && *target && strncmp(target + 1, prefix, size) == 0 &&
                   strchr("/?", target[size + 1])
               ? target + size + 1
               : target;
}

/* The studio's links are relative, so its address must end in a slash. */
static enum MHD_Result redirect_to_folder(exchange *self, const char *target, const char *query) {
    text location = {0};
    const char *name = memrchr(target, '/', (size_t)(query - target));
    text_printf(&location, ".%.*s/%s", (int)(query - name), name, query);
    enum MHD_Result result = location.failed ? MHD_NO
                                             : respond_empty(&self->to, MHD_HTTP_PERMANENT_REDIRECT,
                                                             "Location", location.data);
    text_free(&location);
    return result;
}

static enum MHD_Result answer(exchange *self, const char *method) {
    struct MHD_Connection *connection = self->to.connection;
    ticket *asked = &self->ticket;
    bool posted = strcmp(method, "POST") == 0;
    watch_enter(connection, WATCH_WORKING, clock_now());
    if (strcmp(method, "OPTIONS") == 0)
        return respond_options(&self->to);
    if (!posted && strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        refuse(&asked->why, STATUS_METHOD_NOT_ALLOWED, NULL,
               "The method %s is not allowed. Use GET, HEAD or POST.", excerpt_of(method).text);
    else if (!posted && self->upload_size > 0)
        refuse(&asked->why, STATUS_BAD_REQUEST, NULL,
               "A %s request cannot have a body. Send it with POST.", method);
    else if (self->upload.failed)
        refuse_no_memory(&asked->why);
    if (asked->why.status)
        return respond_problem(&self->to, &asked->why);

    const char *whole = local_target(self->target),
               *target = strip_prefix(whole, self->to.settings->path_prefix);
    if (target != whole && *target != '/' && *whole == '/')
        return redirect_to_folder(self, whole, target);
    page_handler page = page_for(target);
    if (page)
        return page(self->front, &self->to);

    asked->source = (request_source){.target = target};
    if (posted)
        asked->source =
            (request_source){.target = target,
                             .body = self->upload.data ? self->upload.data : "",
                             .body_size = self->upload.size,
                             .content_type = request_header(connection, "Content-Type"),
                             .content_encoding = request_header(connection, "Content-Encoding")};
    asked->source.site =
        (site_address){self->to.settings->public_url, request_header(connection, "Host"),
                       target == whole ? NULL : self->to.settings->path_prefix};
    self->to.range = strcmp(method, "GET") == 0 ? request_header(connection, "Range") : NULL;
    /* Encoded bytes may differ between replicas, so parts of them could not be put together. */
    asked->accepted = self->to.range ? ENCODING_IDENTITY : headers_choose_encoding(connection);
    asked->done = resume;
    asked->has_left = has_left;
    if (ticket_try(asked))
        return respond_ticket(&self->to, asked);
    if (nginx_asks_for(connection, "cache"))
        return nginx_send_to_make(&self->to);
    /* Suspended on this call, the connection would wake still set to read, and so drop a client
     * that has finished sending. The next call follows at once. */
    self->stage = STAGE_MISSED;
    return MHD_YES;
}

static enum MHD_Result advance(exchange *self, const char *method, const char *version,
                               const char *upload, size_t *upload_size) {
    exchange_stage stage = self->stage;
    switch (stage) {
    case STAGE_HEADERS:
        /* A reply to this first call closes the connection, so only hopeless requests get one. */
        self->stage = STAGE_UPLOAD;
        snprintf(self->method, sizeof self->method, "%s", method);
        responder_choose_id(&self->to);
        return check_framing(self) ? MHD_YES : respond_problem(&self->to, &self->ticket.why);
    case STAGE_UPLOAD:
        return *upload_size ? take_upload(self, upload, upload_size) : answer(self, method);
    case STAGE_MISSED:
        return wait_for_work(self, version);
    default:
        return self->ticket.late && nginx_asks_for(self->to.connection, "make")
                   ? nginx_send_to_late(&self->to)
                   : respond_ticket(&self->to, &self->ticket);
    }
}

enum MHD_Result exchange_handle(void *front, struct MHD_Connection *connection, const char *path,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **state) {
    (void)front;
    (void)path;
    exchange *self = *state;
    if (!self)
        return MHD_NO;
    enum MHD_Result result = advance(self, method, version, upload, upload_size);
    if (self->to.status)
        watch_enter(connection, WATCH_SENDING, clock_now());
    return result;
}
