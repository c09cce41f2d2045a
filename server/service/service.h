/* From a request to its reply, with no sockets: parse, look in the cache, else queue a job. */
#ifndef SERVER_SERVICE_SERVICE_H
#define SERVER_SERVICE_SERVICE_H

#include "server/cache/cache.h"
#include "server/config/settings.h"
#include "server/pool/pool.h"
#include "server/service/reply.h"

typedef struct service {
    const settings *settings;
    pool *workers;
    cache *replies, *worlds;
} service;

/* Call service_stop whatever this returns, once every ticket is released. */
bool service_start(service *self, const settings *chosen);
void service_stop(service *self);

typedef enum ticket_origin { ORIGIN_CACHE, ORIGIN_GENERATED, ORIGIN_SHARED } ticket_origin;

/* One client's request. The caller zeroes it and fills in the first group. */
typedef struct ticket {
    service *service;
    request_source source;
    encoding accepted;
    void (*done)(struct ticket *self);
    bool (*has_left)(struct ticket *self); /* may be NULL */

    cache_entry *answer; /* holds a reply; NULL when refused */
    ticket_origin origin;
    problem why;

    bool heavy; /* is parsed in the pool */
    request request;
    text key;
    cache_waiter waiter;
    pool_task parsing;
} ticket;

/* True if the ticket could be settled at once, with no real work. */
bool ticket_try(ticket *self);

/* Otherwise this settles it and calls `done`, on any thread, perhaps before returning. */
void ticket_submit(ticket *self);
void ticket_release(ticket *self);

#endif
