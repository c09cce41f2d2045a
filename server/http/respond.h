/* Spells answers as HTTP responses. */
#ifndef SERVER_HTTP_RESPOND_H
#define SERVER_HTTP_RESPOND_H

#include <microhttpd.h>

#include "server/http/assets.h"
#include "server/service/service.h"

/* One request's response: what it needs, then what was sent. */
typedef struct responder {
    struct MHD_Connection *connection;
    const settings *settings;
    char request_id[65];
    const char *range; /* a GET's Range header; may be NULL */
    bool is_for_posts; /* its resource takes no GET */
    int status;        /* 0 until then */
    size_t bytes;
    char content_range[72];
    const char *cache;             /* for the log; may be NULL */
    struct MHD_Response *reusable; /* owned until responder_finish; may be NULL */
} responder;

/* Takes the client's X-Request-Id if that is plain and short, or else makes one. */
void responder_choose_id(responder *self);

/* Call when the request is over, before the ticket is released. */
void responder_finish(responder *self, const ticket *finished);

/* The ticket's reply, or its problem. The ticket must outlive the sending. */
enum MHD_Result respond_ticket(responder *self, const ticket *finished);
enum MHD_Result respond_problem(responder *self, const problem *why);
enum MHD_Result respond_options(responder *self);
enum MHD_Result respond_empty(responder *self, int status, const char *name, const char *value);

/* Takes over the text. Never cached. */
enum MHD_Result respond_text(responder *self, int status, const char *media_type, text *content);

enum MHD_Result respond_asset(responder *self, const asset *file);

static inline const char *request_header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

#endif
