/* One request and its response, as libmicrohttpd's callbacks see them. */
#ifndef SERVER_HTTP_EXCHANGE_H
#define SERVER_HTTP_EXCHANGE_H

#include <microhttpd.h>
#include <stdatomic.h>

#include "server/base/spool.h"
#include "server/http/assets.h"
#include "server/service/service.h"

/* What all exchanges share: the `front` argument of each callback. */
typedef struct http_front {
    service *service;
    asset assets[ASSET_COUNT];
    spool *log; /* NULL when it is off */
    atomic_size_t connections;

    atomic_bool stopping; /* no exchange is suspended once this is set */
    atomic_int open;      /* exchanges begun and not yet ended */
    atomic_int waiting;   /* those of them that are suspended, or about to be */
} http_front;

void *exchange_begin(void *front, const char *target, struct MHD_Connection *connection);
enum MHD_Result exchange_handle(void *front, struct MHD_Connection *connection, const char *path,
                                const char *method, const char *version, const char *upload,
                                size_t *upload_size, void **state);
void exchange_end(void *front, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode how);

#endif
