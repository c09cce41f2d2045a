/* One line on standard output for each request. */
#ifndef SERVER_HTTP_ACCESS_LOG_H
#define SERVER_HTTP_ACCESS_LOG_H

#include "server/http/respond.h"

/* `method` and `target` are the client's, and are escaped here. */
void access_log_write(const responder *answered, const char *method, const char *target,
                      double seconds);

#endif
