/* Request headers that hold lists, which may be spread over several lines. */
#ifndef SERVER_HTTP_HEADERS_H
#define SERVER_HTTP_HEADERS_H

#include <microhttpd.h>

#include "api/compress/encoding.h"

encoding headers_choose_encoding(struct MHD_Connection *connection);

typedef enum precondition {
    PRECONDITION_HOLDS,
    PRECONDITION_FAILS,    /* If-Match lacks the tag */
    PRECONDITION_UNCHANGED /* If-None-Match has it */
} precondition;

/* No reply has a date, so those about dates always hold. */
precondition headers_check_tag(struct MHD_Connection *connection, const char *etag);

#endif
