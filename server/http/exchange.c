#include "server/http/exchange.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "server/http/pages.h"
#include "server/http/respond.h"

typedef enum exchange_stage {
    STAGE_HEADERS,
    STAGE_UPLOAD,
    STAGE_MISSED,
    STAGE_SETTLED
} exchange_stage;

typedef struct exchange {
    ticket ticket;
    http_front *front;
    struct MHD_Connection *connection;
    _Atomic exchange_stage stage; /* storing SETTLED hands the ticket back from the worker */
    int socket;
    bool may_probe;
    text upload;
    size_t upload_size; /* counts on after the limit, when bytes are no longer kept */
    char target[];
} exchange;

void *exchange_begin(void *front, const char *target, struct MHD_Connection *connection) {
    size_t size = strlen(target) + 1;
    exchange *self = malloc(sizeof *self + size);
    if (!self)
        return NULL;
    *self = (exchange){.front = front, .connection = connection};
    memcpy(self->target, target, size);
    self->front->open++;
    /* libmicrohttpd parses the query next, in place, and hangs if it has hundreds of names. */
    char *query = strchr(target, '?');
    if (query)
        query[1] = 0;
    return self;
}

void exchange_end(void *front, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode how) {
    (void)connection;
    (void)how;
    exchange *self = *state;
    if (!self)
        return;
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
    MHD_get_connection_values(self->connection, MHD_HEADER_KIND, read_framing, &found);
    if (found.conflicting || (found.length && found.chunked))
        return refuse(
            &self->ticket.why, STATUS_BAD_REQUEST, NULL,
            "The body's length is given twice: send one Content-Length, or Transfer-Encoding.");
    return !found.length || check_body_size(self, strtod(found.length, NULL));
}

static enum MHD_Result take_upload(exchange *self, const char *bytes, size_t *size) {
    self->upload_size += *size;
    if (check_body_size(self, (double)self->upload_size))
        text_add_bytes(&self->upload, bytes, *size);
    else
        text_free(&self->upload);
    *size = 0;
    /* No reply can be sent in mid-upload, so a chunked body over the limit is drained, up to a
     * point. */
    return self->upload_size >> 20 < 4 * (size_t)body_limit_mb(self) + 16 ? MHD_YES : MHD_NO;
}

static void resume(ticket *settled) {
    exchange *self = OWNER_OF(settled, exchange, ticket);
    http_front *front = self->front;
    struct MHD_Connection *connection = self->connection;
    self->stage = STAGE_SETTLED;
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
    return state.revents & (POLLERR | POLLHUP);
}

static enum MHD_Result wait_for_work(exchange *self, const char *version) {
    self->front->waiting++;
    if (self->front->stopping) {
        self->front->waiting--;
        refuse_failure(FAILURE_STOPPING, &self->ticket.why);
        return respond_problem(self->connection, &self->ticket.why);
    }
    self->socket =
        MHD_get_connection_info(self->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    self->may_probe = strcmp(version, MHD_HTTP_VERSION_1_1) == 0;
    MHD_suspend_connection(self->connection);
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

static enum MHD_Result answer(exchange *self, const char *method) {
    struct MHD_Connection *connection = self->connection;
    ticket *asked = &self->ticket;
    bool posted = strcmp(method, "POST") == 0;
    if (strcmp(method, "OPTIONS") == 0)
        return respond_options(connection);
    if (!posted && strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        refuse(&asked->why, STATUS_METHOD_NOT_ALLOWED, NULL,
               "The method %s is not allowed. Use GET, HEAD or POST.", excerpt_of(method).text);
    else if (!posted && self->upload_size > 0)
        refuse(&asked->why, STATUS_BAD_REQUEST, NULL,
               "A %s request cannot have a body. Send it with POST.", method);
    else if (self->upload.failed)
        refuse_no_memory(&asked->why);
    if (asked->why.status)
        return respond_problem(connection, &asked->why);

    const char *target = local_target(self->target);
    page_handler page = page_for(target);
    if (page)
        return page(self->front, connection);
    asked->service = self->front->service;
    asked->source = (request_source){.target = target};
    if (posted)
        asked->source = (request_source){target,
                                         self->upload.data ? self->upload.data : "",
                                         self->upload.size,
                                         request_header(connection, "Content-Type"),
                                         request_header(connection, "Content-Encoding"),
                                         false};
    asked->accepted = encoding_choose(request_header(connection, "Accept-Encoding"));
    asked->done = resume;
    asked->has_left = has_left;
    if (ticket_try(asked))
        return respond_ticket(connection, asked);
    /* Suspended on this call, the connection would wake still set to read, and so drop a client
     * that has finished sending. The next call follows at once. */
    self->stage = STAGE_MISSED;
    return MHD_YES;
}

enum MHD_Result exchange_handle(void *front, struct MHD_Connection *connection, const char *path,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **state) {
    (void)front;
    (void)path;
    exchange *self = *state;
    if (!self)
        return MHD_NO;
    exchange_stage stage = self->stage;
    switch (stage) {
    case STAGE_HEADERS:
        /* A reply to this first call closes the connection, so only hopeless requests get one. */
        self->stage = STAGE_UPLOAD;
        return check_framing(self) ? MHD_YES : respond_problem(connection, &self->ticket.why);
    case STAGE_UPLOAD:
        return *upload_size ? take_upload(self, upload, upload_size) : answer(self, method);
    case STAGE_MISSED:
        return wait_for_work(self, version);
    default:
        return respond_ticket(connection, &self->ticket);
    }
}
