/* Spells answers as HTTP responses. */
#ifndef SERVER_HTTP_RESPOND_H
#define SERVER_HTTP_RESPOND_H

#include <microhttpd.h>

#include "server/service/service.h"

/* The ticket's reply, or its problem. The ticket must outlive the sending. */
enum MHD_Result respond_ticket(struct MHD_Connection *connection, const ticket *settled);
enum MHD_Result respond_problem(struct MHD_Connection *connection, const problem *why);
enum MHD_Result respond_options(struct MHD_Connection *connection);

/* Takes over the text. Never cached. */
enum MHD_Result respond_text(struct MHD_Connection *connection, int status, const char *media_type,
                             text *content);

static inline const char *request_header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

#endif
