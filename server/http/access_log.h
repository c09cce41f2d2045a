/* One line on standard output for each request. */
#ifndef SERVER_HTTP_ACCESS_LOG_H
#define SERVER_HTTP_ACCESS_LOG_H

#include "server/base/spool.h"
#include "server/http/respond.h"

/* `method` and `target` are the client's, and are escaped here. False if it was dropped. */
bool access_log_write(spool *log, const responder *answered, const char *method, const char *target,
                      double seconds);

#endif
