/* What docker/nginx/nginx.conf cannot do alone. It says in Planet-Front which of its locations is
 * asking, and a reply can send it on to another. */
#ifndef SERVER_HTTP_NGINX_H
#define SERVER_HTTP_NGINX_H

#include <string.h>

#include "server/http/respond.h"

static inline bool nginx_asks_for(struct MHD_Connection *connection, const char *purpose) {
    const char *given = request_header(connection, "Planet-Front");
    return given && strcmp(given, purpose) == 0;
}

/* nginx does not pass on a client's leaving while it fills its cache, so jobs run
 * from elsewhere. */
static inline enum MHD_Result nginx_send_to_make(responder *to) {
    return respond_empty(to, MHD_HTTP_NO_CONTENT, "X-Accel-Redirect", "@make");
}

/* nginx would repeat a 503 on the next replica. Its own page says the same to the client. */
static inline enum MHD_Result nginx_send_to_late(responder *to) {
    return respond_empty(to, MHD_HTTP_GATEWAY_TIMEOUT, "X-Accel-Redirect", "@late");
}

#endif
