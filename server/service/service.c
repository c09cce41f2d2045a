#include "server/service/service.h"

#include <string.h>

#include "api/request/input.h"
#include "api/routes/table.h"
#include "server/base/clock.h"
#include "server/config/machine.h"
#include "server/service/job.h"
#include "server/service/shortcuts.h"
#include "server/service/worlds.h"

/* libmicrohttpd's 32 KB, the exchange, and the least of bodies. */
enum { CONNECTION_BYTES = 40 << 10 };

/* A request that takes more than this to parse is a large one. */
enum { SMALL_PARSING_BYTES = 16 << 20, SMALL_BODY_BYTES = 1 << 20 };

static void account(void *workers, ptrdiff_t bytes, double since) {
    pool_account(workers, bytes, since);
}

bool service_start(service *self, const settings *chosen, problem *why) {
    size_t queue = (size_t)chosen->max_queue, replies = (size_t)chosen->cache_mb << 20;
    size_t memory = (size_t)chosen->memory_mb << 20;
    /* Worlds come out of the jobs' memory, so that they are still shared with the cache off. */
    size_t worlds = memory / 4 < (size_t)256 << 20 ? memory / 4 : (size_t)256 << 20;
    size_t bodies = memory / 8, connections = memory / 8 / CONNECTION_BYTES;
    if (connections > (size_t)chosen->max_connections)
        connections = (size_t)chosen->max_connections;
    *self = (service){.settings = chosen,
                      .routes = routes,
                      .held.limit = bodies,
                      .connection_limit = (int)connections};
    if (chosen->cache_dir && !(self->disk = disk_cache_open(
                                   chosen->cache_dir, (uint64_t)chosen->cache_dir_mb << 20, why)))
        return false;
    self->workers =
        pool_create(&(pool_limits){chosen->threads,
                                   {32 * queue, queue},
                                   memory - worlds - bodies - connections * CONNECTION_BYTES,
                                   chosen->small_seconds});
    self->replies =
        cache_create(&(cache_spec){replies, replies / 8, reply_free, account, self->workers});
    self->worlds = worlds_create(worlds);
    self->scratch = planet_scratch_create();
    return (self->workers && self->replies && self->worlds && self->scratch &&
            shelf_start(&self->shelf, chosen, self->worlds)) ||
           refuse(why, STATUS_SERVER_ERROR, NULL,
                  "Cannot start: too little memory, or too many threads (--threads).");
}

void service_expire(service *self, double now) {
    pool_expire(self->workers, now);
    if (self->shelf.clerks)
        pool_expire(self->shelf.clerks, now);
}

void service_write_metrics(service *self, text *out) {
    const pool_load load = pool_measure(self->workers);
    metrics_write(&self->metrics, out);
    metrics_write_gauge("planetd_small_jobs_queued", "Small jobs that are waiting.",
                        (double)load.queued[LANE_EXPRESS], out);
    metrics_write_gauge("planetd_large_jobs_queued", "Large jobs that are waiting.",
                        (double)load.queued[LANE_BULK], out);
    metrics_write_gauge("planetd_small_jobs_overrunning", "Small jobs that go on as large ones.",
                        (double)load.overrunning, out);
    metrics_write_gauge("planetd_job_memory_bytes",
                        "Reserved for jobs and for uncached replies being sent.",
                        (double)load.bytes, out);
    metrics_write_gauge("planetd_job_memory_limit_bytes", "The most that can be reserved.",
                        (double)pool_capacity(self->workers, LANE_EXPRESS), out);
    metrics_write_gauge("planetd_request_memory_bytes", "Held by requests' bodies.",
                        (double)(self->held.small + self->held.large), out);
    metrics_write_gauge("planetd_cache_bytes", "Replies in memory.",
                        (double)cache_bytes(self->replies), out);
    metrics_write_gauge("planetd_world_cache_bytes",
                        "Worlds, fitted strokes and saved recipes in memory.",
                        (double)cache_bytes(self->worlds), out);
    metrics_write_gauge("planetd_disk_cache_bytes", "Replies on disk.",
                        self->disk ? (double)disk_cache_bytes(self->disk) : 0, out);
    metrics_write_gauge("process_resident_memory_bytes", "Resident memory.",
                        machine_resident_bytes(), out);
}

void service_stop(service *self) {
    shelf_stop(&self->shelf);
    /* A worker may still be leaving the caches, which in turn report to the pool. */
    if (self->workers)
        pool_join(self->workers);
    cache_destroy(self->replies);
    cache_destroy(self->worlds);
    pool_free(self->workers);
    planet_scratch_free(self->scratch);
    disk_cache_close(self->disk);
}

bool ticket_hold(ticket *self, size_t bytes) {
    return holding_add(&self->held, &self->service->held, bytes) ||
           refuse(&self->why, STATUS_UNAVAILABLE, NULL,
                  "Too many large requests are in progress (from --memory-mb). Try again shortly.");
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

static bool find_answer(ticket *self, const text *key) {
    self->answer = cache_find(self->service->replies, key);
    if (self->answer)
        metrics_add(&self->service->metrics, COUNT_CACHE_HITS, 1);
    return self->answer != NULL;
}

static const saved_recipe *find_saved(void *context, const object_name *id, problem *why) {
    ticket *self = context;
    for (size_t i = 0; i < self->opened_count; i++) {
        const saved_recipe *held = shelf_recipe(self->opened[i], why);
        /* Only the last can have failed, and then it is the one that was wanted. */
        if (!held || strcmp(held->id.text, id->text) == 0)
            return held;
    }
    cache_entry *entry = shelf_find(&self->service->shelf, id);
    if (entry)
        return shelf_recipe(self->opened[self->opened_count++] = entry, why);
    self->wanted = *id;
    refuse(why, STATUS_DEFERRED, "id", "%s has to be read from the store.", id->text);
    return NULL;
}

/* True if that finishes it. A request that is deferred is left to be parsed again. */
static bool parse_and_look_up(ticket *self) {
    service *owner = self->service;
    self->source.shelf = (recipe_shelf){owner->shelf.store ? find_saved : NULL, self};
    if (!request_parse(&self->request, &self->source, owner->routes, &owner->settings->limits,
                       &self->why)) {
        if (self->why.status != STATUS_DEFERRED)
            return true;
        request_release(&self->request);
        self->why.status = 0;
        self->heavy = true;
        return false;
    }
    bool saves = self->request.route->saves;
    if (saves && !shelf_takes_recipes(&owner->shelf, &self->why))
        return true;
    if (route_is_compressed(self->request.route))
        self->accepted = ENCODING_IDENTITY;
    text_add_byte(&self->key, (uint8_t)self->accepted);
    request_key(&self->request, &self->key);
    if (self->key.failed)
        return !refuse_no_memory(&self->why);
    if (!saves && find_answer(self, &self->key))
        return true;
    size_t kept = request_bytes(&self->request) + (self->key.size > 4096 ? 3 * self->key.size : 0);
    return !check_memory(self) || !ticket_hold(self, kept);
}

static bool take_shortcut(ticket *self) {
    shortcut known;
    if (self->source.body || !shortcut_find(self->source.target, self->accepted, &known) ||
        !find_answer(self, &known.key))
        return false;
    self->request.route = known.route;
    self->request.recipe.edition = known.edition;
    return true;
}

bool ticket_try(ticket *self) {
    if (take_shortcut(self))
        return true;
    encoding accepted = self->accepted;
    self->heavy = input_is_heavy(&self->source);
    if (self->heavy)
        return false;
    self->source.quick = true;
    bool finished = parse_and_look_up(self);
    self->source.quick = false;
    if (self->answer && !self->source.body && !self->request.route->links_absolutely)
        shortcut_note(self->source.target, accepted,
                      &(shortcut){self->request.route, self->request.recipe.edition, self->key});
    return finished;
}

static void fail(ticket *self, reply_failure failure) {
    refuse_failure(failure, &self->why);
    self->late = failure == FAILURE_TOO_SLOW;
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
    metrics *counts = &self->service->metrics;
    self->waiter = (cache_waiter){.wake = receive, .has_left = has_left};
    /* Set first: once the ticket is waiting, another thread may finish it. */
    self->origin = ORIGIN_SHARED;
    switch (cache_join(self->service->replies, &self->key, &self->waiter, &entry)) {
    case CACHE_HIT:
        self->origin = ORIGIN_CACHE;
        metrics_add(counts, COUNT_CACHE_HITS, 1);
        receive(&self->waiter, entry);
        break;
    case CACHE_BUILD:
        self->origin = ORIGIN_GENERATED;
        metrics_add(counts, COUNT_CACHE_MISSES, 1);
        job_start(self->service, &self->request, &self->key,
                  reply_create(&self->request, self->accepted), entry);
        break;
    case CACHE_NO_MEMORY:
        fail(self, FAILURE_NO_MEMORY);
        break;
    case CACHE_WAITING:
        metrics_add(counts, COUNT_COLLAPSED, 1);
        break;
    }
}

static void save(pool_task *task, bool admitted) {
    ticket *self = OWNER_OF(task, ticket, errand);
    if (!admitted)
        fail(self, FAILURE_TOO_SLOW);
    else if (shelf_save(&self->service->shelf, &self->request.recipe, &self->why))
        join_or_start_job(self);
    else
        self->done(self);
}

/* For a request that has been parsed. */
static void start_work(ticket *self) {
    if (!self->request.route->saves) {
        join_or_start_job(self);
        return;
    }
    self->errand = (pool_task){.run = save};
    if (!shelf_submit_saving(&self->service->shelf, &self->errand))
        fail(self, FAILURE_QUEUE_FULL);
}

/* What could never fit is parsed when it can have all that there is. */
static size_t at_most_all(const ticket *self, size_t bytes) {
    size_t most = pool_capacity(self->service->workers, LANE_BULK);
    return bytes < most ? bytes : most;
}

static bool take_room(void *context, size_t more_bytes) {
    ticket *self = context;
    self->parsing_bytes += more_bytes;
    return (self->errand.lane == LANE_BULK || self->parsing_bytes <= SMALL_PARSING_BYTES) &&
           pool_reserve(self->errand.worker, at_most_all(self, self->parsing_bytes));
}

static bool parsing_is_unwanted(void *context) {
    ticket *self = context;
    return clock_now() > self->errand.deadline || (self->has_left && self->has_left(self));
}

static void parse_in_pool(pool_task *task, bool admitted) {
    ticket *self = OWNER_OF(task, ticket, errand);
    if (!admitted || parsing_is_unwanted(self)) {
        fail(self, FAILURE_TOO_SLOW);
        return;
    }
    self->heavy = false;
    self->parsing_bytes = 0;
    const planet_runner runner = {NULL, parsing_is_unwanted, self};
    self->source.room = (parsing_room){take_room, self, &runner};
    bool finished = parse_and_look_up(self);
    self->source.room = (parsing_room){0};
    if (finished && self->why.status == STATUS_UNAVAILABLE && parsing_is_unwanted(self))
        fail(self, FAILURE_TOO_SLOW);
    else if (finished)
        self->done(self);
    else
        ticket_submit(self);
}

/* It starts with half as much again as its last try had asked for, and takes more as it goes. */
static void submit_parsing(ticket *self) {
    bool small =
        self->source.body_size <= SMALL_BODY_BYTES && self->parsing_bytes <= SMALL_PARSING_BYTES;
    self->errand = (pool_task){.run = parse_in_pool,
                               .lane = small ? LANE_EXPRESS : LANE_BULK,
                               .bytes = at_most_all(self, self->parsing_bytes / 2 * 3),
                               .deadline = clock_now() + self->service->settings->job_seconds};
    if (!pool_submit(self->service->workers, &self->errand))
        fail(self, FAILURE_QUEUE_FULL);
}

static void receive_saved(cache_waiter *waiter, cache_entry *entry) {
    ticket *self = OWNER_OF(waiter, ticket, waiter);
    self->opened[self->opened_count++] = entry;
    self->wanted = (object_name){""};
    if (ticket_try(self))
        self->done(self);
    else
        ticket_submit(self);
}

void ticket_submit(ticket *self) {
    if (*self->wanted.text) {
        self->waiter = (cache_waiter){.wake = receive_saved};
        shelf_fetch(&self->service->shelf, &self->wanted, &self->waiter);
    } else if (self->heavy) {
        submit_parsing(self);
    } else {
        start_work(self);
    }
}

void ticket_release(ticket *self) {
    holding_release(&self->held);
    cache_release(self->answer);
    request_release(&self->request);
    text_free(&self->key);
    while (self->opened_count > 0)
        cache_release(self->opened[--self->opened_count]);
}
