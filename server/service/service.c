#include "server/service/service.h"

#include <math.h>

#include "api/request/input.h"
#include "api/routes/route.h"
#include "server/base/clock.h"
#include "server/service/job.h"

static void account(void *workers, ptrdiff_t bytes) {
    pool_account(workers, bytes);
}
static void free_world(void *world) {
    planet_world_free(world);
}

bool service_start(service *self, const settings *chosen) {
    size_t queue = (size_t)chosen->max_queue, replies = (size_t)chosen->cache_mb << 20;
    size_t memory = (size_t)chosen->memory_mb << 20;
    /* Worlds come out of the jobs' memory, so that they are still shared with the cache off. */
    size_t worlds = memory / 4 < (size_t)256 << 20 ? memory / 4 : (size_t)256 << 20;
    *self = (service){.settings = chosen};
    self->workers =
        pool_create(&(pool_limits){chosen->threads, {32 * queue, queue}, memory - worlds});
    self->replies =
        cache_create(&(cache_spec){replies, replies / 8, reply_free, account, self->workers});
    self->worlds = cache_create(
        &(cache_spec){.capacity = worlds, .largest_kept = worlds, .free_value = free_world});
    return self->workers && self->replies && self->worlds;
}

void service_stop(service *self) {
    /* A worker may still be leaving the caches, which in turn report to the pool. */
    if (self->workers)
        pool_join(self->workers);
    cache_destroy(self->replies);
    cache_destroy(self->worlds);
    pool_free(self->workers);
}

static bool check_memory(ticket *self) {
    const pool_task needs = job_needs(&self->request);
    size_t capacity = pool_capacity(self->service->workers, needs.lane);
    return needs.bytes <= capacity ||
           refuse(&self->why, STATUS_OVER_LIMIT, NULL,
                  "This would take about %zu MB of memory, and the limit for one job is %zu MB "
                  "(from --memory-mb). Ask for less.",
                  (needs.bytes >> 20) + 1, capacity >> 20);
}

/* True if that settles it. */
static bool parse_and_look_up(ticket *self) {
    if (!request_parse(&self->request, &self->source, &self->service->settings->limits, &self->why))
        return true;
    if (route_is_compressed(self->request.route))
        self->accepted = ENCODING_IDENTITY;
    text_add_byte(&self->key, (uint8_t)self->accepted);
    request_key(&self->request, &self->key);
    if (self->key.failed)
        return !refuse_no_memory(&self->why);
    self->answer = cache_find(self->service->replies, &self->key);
    return self->answer || !check_memory(self);
}

bool ticket_try(ticket *self) {
    self->heavy = input_is_heavy(&self->source);
    if (self->heavy)
        return false;
    self->source.quick = true;
    bool settled = parse_and_look_up(self);
    self->source.quick = false;
    if (self->why.status != STATUS_DEFERRED)
        return settled;
    request_release(&self->request);
    self->why.status = 0;
    self->heavy = true;
    return false;
}

static void fail(ticket *self, reply_failure failure) {
    refuse_failure(failure, &self->why);
    self->done(self);
}

static void receive(cache_waiter *waiter, cache_entry *entry) {
    ticket *self = OWNER_OF(waiter, ticket, waiter);
    const reply *made = cache_value(entry);
    reply_failure failure = made ? made->failure : FAILURE_NO_MEMORY;
    if (failure == FAILURE_NONE) {
        self->answer = entry;
        self->done(self);
    } else {
        cache_release(entry);
        fail(self, failure);
    }
}

static bool has_left(cache_waiter *waiter) {
    ticket *self = OWNER_OF(waiter, ticket, waiter);
    return self->has_left && self->has_left(self);
}

static void join_or_start_job(ticket *self) {
    cache_entry *entry;
    self->waiter = (cache_waiter){.wake = receive, .has_left = has_left};
    /* Set first: once the ticket is waiting, another thread may finish it. */
    self->origin = ORIGIN_SHARED;
    switch (cache_join(self->service->replies, &self->key, &self->waiter, &entry)) {
    case CACHE_HIT:
        self->origin = ORIGIN_CACHE;
        receive(&self->waiter, entry);
        break;
    case CACHE_BUILD:
        self->origin = ORIGIN_GENERATED;
        job_start(self->service, &self->request,
                  reply_create(&self->request, self->accepted, &self->key), entry);
        break;
    case CACHE_NO_MEMORY:
        fail(self, FAILURE_NO_MEMORY);
        break;
    case CACHE_WAITING:
        break;
    }
}

static void parse_in_pool(pool_task *task, bool admitted) {
    ticket *self = OWNER_OF(task, ticket, parsing);
    if (!admitted)
        fail(self, FAILURE_TOO_SLOW);
    else if (parse_and_look_up(self))
        self->done(self);
    else
        join_or_start_job(self);
}

void ticket_submit(ticket *self) {
    if (!self->heavy) {
        join_or_start_job(self);
        return;
    }
    const service *owner = self->service;
    /* A tree of short JSON values is many times the size of its text. */
    double bytes = fmin(16.0 * (double)self->source.body_size + 1e6,
                        (double)pool_capacity(owner->workers, LANE_BULK));
    self->parsing = (pool_task){.run = parse_in_pool,
                                .lane = self->source.body_size > 1 << 20 ? LANE_BULK : LANE_EXPRESS,
                                .bytes = (size_t)bytes,
                                .deadline = clock_now() + owner->settings->job_seconds};
    if (!pool_submit(owner->workers, &self->parsing))
        fail(self, FAILURE_QUEUE_FULL);
}

void ticket_release(ticket *self) {
    cache_release(self->answer);
    request_release(&self->request);
    text_free(&self->key);
}
