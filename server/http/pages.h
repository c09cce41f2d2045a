/* What the daemon serves besides planets. */
#ifndef SERVER_HTTP_PAGES_H
#define SERVER_HTTP_PAGES_H

#include "server/http/exchange.h"
#include "server/http/respond.h"

typedef enum MHD_Result (*page_handler)(const http_front *front, responder *to);

/* NULL if the target is not a page. */
page_handler page_for(const char *target);

#endif
