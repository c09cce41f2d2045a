/* From a request to its reply, with no sockets: parse, look in the cache, else queue a job. */
#ifndef SERVER_SERVICE_SERVICE_H
#define SERVER_SERVICE_SERVICE_H

#include "server/cache/cache.h"
#include "server/cache/disk.h"
#include "server/config/settings.h"
#include "server/pool/pool.h"
#include "server/service/holding.h"
#include "server/service/metrics.h"
#include "server/service/reply.h"
#include "server/service/shelf.h"

typedef struct service {
    const settings *settings;
    const route *routes;
    pool *workers;
    cache *replies, *worlds;
    planet_scratch *scratch;
    disk_cache *disk; /* may be NULL */
    shelf shelf;
    holdings held;
    int connection_limit;
    metrics metrics;
} service;

/* Call service_stop whatever this returns, once every ticket is released. */
bool service_start(service *self, const settings *chosen, problem *why);

/* Turns away the work that has waited past its deadline. */
void service_expire(service *self, double now);
void service_write_metrics(service *self, text *out);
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
    bool late; /* it was refused at its deadline */

    holding held;
    size_t parsing_bytes; /* that its parser has asked for */
    bool heavy;           /* is parsed in the pool */
    request request;
    text key;
    cache_waiter waiter;
    pool_task errand;                /* its parsing, and later its saving */
    object_name wanted;              /* a saved id that must be read first; else empty */
    cache_entry *opened[FIELDS_MAX]; /* the saved recipes that it names */
    size_t opened_count;
} ticket;

/* Counts memory that the request keeps until its release. Refuses if there is too much of that. */
bool ticket_hold(ticket *self, size_t bytes);

/* True if the ticket could be finished at once, with no real work. */
bool ticket_try(ticket *self);

/* Otherwise this finishes it and calls `done`, on any thread, perhaps before returning. */
void ticket_submit(ticket *self);
void ticket_release(ticket *self);

#endif
