/* Generates one reply in the pool: world, field, render, compress. */
#ifndef SERVER_SERVICE_JOB_H
#define SERVER_SERVICE_JOB_H

#include "server/service/service.h"

/* The lane and the memory that this request's job would take. */
pool_task job_needs(const request *asked, bool builds_world);

/* Takes over `blank`, which may be NULL, and always finishes `entry`. Borrows the request until
 * then, so its owner must be one of the entry's waiters. */
void job_start(service *owner, const request *asked, const text *key, reply *blank,
               cache_entry *entry);

#endif
