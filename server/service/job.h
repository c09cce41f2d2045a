/* Takes one request through the steps of api/answer in the pool, with the caches between them. */
#ifndef SERVER_SERVICE_JOB_H
#define SERVER_SERVICE_JOB_H

#include "server/service/service.h"

/* The lane and the memory that this request's job would take, with its worlds to build. */
pool_task job_needs(const request *asked);

/* Takes over `blank`, which may be NULL, and always finishes `entry`. Borrows the request until
 * then, so its owner must be one of the entry's waiters. */
void job_start(service *owner, const request *asked, const text *key, reply *blank,
               cache_entry *entry);

#endif
