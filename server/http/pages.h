/* What the daemon serves outside /v1/. */
#ifndef SERVER_HTTP_PAGES_H
#define SERVER_HTTP_PAGES_H

#include "server/http/exchange.h"

typedef enum MHD_Result (*page_handler)(const http_front *front, struct MHD_Connection *connection);

/* NULL if the target is not a page. */
page_handler page_for(const char *target);

#endif
