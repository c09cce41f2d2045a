#include "server/service/job.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "api/recipe/id.h"
#include "api/request/route.h"
#include "server/base/clock.h"

/* A job of this many samples takes some tens of milliseconds. */
enum { EXPRESS_SAMPLES = 300000, WORLD_SAMPLES = 20000 };

#define CLIENT_CHECK_SECONDS 0.05

typedef struct job {
    service *owner;
    const request *asked; /* borrowed until the entry is finished, like the key */
    const text *key;
    reply *reply;
    cache_entry *entry, *world;
    pool_task task;
    cache_waiter world_waiter;
    bool builds_world;
    double phase_start;
    _Atomic double next_client_check;
    atomic_bool cancelled;
} job;

pool_task job_needs(const request *asked, bool builds_world) {
    const request_cost cost = asked->route->cost(asked);
    double samples =
        (cost.samples + (builds_world ? WORLD_SAMPLES : 0)) * planet_recipe_effort(&asked->recipe);
    return (pool_task){.lane = samples > EXPRESS_SAMPLES ? LANE_BULK : LANE_EXPRESS,
                       /* Clients ask for hundreds of these at once, and never retry. */
                       .patient = route_takes(asked->route, PARAM_LEVEL) ||
                                  route_takes(asked->route, PARAM_INDEX),
                       .bytes = (size_t)cost.bytes + 3 * asked->image_pixels +
                                (builds_world ? planet_world_peak_bytes(&asked->recipe) : 0)};
}

static void parallel_for(void *context, size_t count, void (*body_of)(void *, size_t), void *data) {
    const job *self = context;
    pool_parallel_for(self->owner->workers, self->task.lane, count, body_of, data);
}

static bool is_cancelled(void *context) {
    job *self = context;
    double now = clock_now(), due = self->next_client_check;
    if (now > self->task.deadline || (now > due &&
                                      atomic_compare_exchange_strong(&self->next_client_check, &due,
                                                                     now + CLIENT_CHECK_SECONDS) &&
                                      cache_abandon(self->entry)))
        self->cancelled = true;
    return self->cancelled;
}

static void end_phase(job *self, reply_phase phase) {
    double now = clock_now();
    self->reply->seconds[phase] += now - self->phase_start;
    self->phase_start = now;
}

static void count(const job *self) {
    metrics *counts = &self->owner->metrics;
    const reply *made = self->reply;
    if (made->failure == FAILURE_NONE || made->failure == FAILURE_TOO_SLOW)
        metrics_add(counts,
                    made->failure     ? COUNT_CANCELLED
                    : made->from_disk ? COUNT_DISK_HITS
                                      : COUNT_GENERATIONS,
                    1);
    if (self->world)
        histogram_observe(&counts->work_time, made->seconds[PHASE_WORLD] +
                                                  made->seconds[PHASE_RENDER] +
                                                  made->seconds[PHASE_COMPRESS]);
}

/* Clients are answered first, and the disk is written while they read. */
static void finish(job *self, reply_failure failure) {
    reply *made = self->reply;
    made->failure = failure;
    if (failure != FAILURE_NONE)
        body_free(&made->content);
    count(self);
    cache_release(self->world);
    text key = {0};
    if (self->owner->disk && failure == FAILURE_NONE && !made->from_disk)
        text_add_text(&key, self->key);
    cache_retain(self->entry);
    cache_finish(self->entry, made, reply_bytes(made), failure == FAILURE_NONE);
    if (key.size && !key.failed && !disk_cache_write(self->owner->disk, &key, &made->content))
        metrics_add(&self->owner->metrics, COUNT_DISK_FAILURES, 1);
    cache_release(self->entry);
    text_free(&key);
    free(self);
}

static void receive_world(cache_waiter *waiter, cache_entry *world) {
    job *self = OWNER_OF(waiter, job, world_waiter);
    self->world = world;
    if (!self->builds_world)
        pool_resume(self->owner->workers, &self->task);
}

/* False if another job is building the world: this one is then parked, and must not be touched. */
static bool find_world(job *self) {
    text key = {0};
    recipe_pack(&self->asked->recipe, STAGE_WORLD, &key);
    cache_entry *entry = NULL;
    self->world_waiter = (cache_waiter){.wake = receive_world};
    cache_outcome outcome =
        key.failed ? CACHE_NO_MEMORY
                   : cache_join(self->owner->worlds, &key, &self->world_waiter, &entry);
    text_free(&key);
    if (outcome == CACHE_HIT)
        self->world = entry;
    if (outcome == CACHE_BUILD) {
        /* Never cancelled: others may be waiting, and a world's size is fixed. */
        const planet_runner runner = {.parallel_for = parallel_for, .context = self};
        planet_world *world;
        planet_world_create(&self->asked->recipe, self->owner->settings->isa, &runner, &world);
        self->builds_world = true;
        metrics_add(&self->owner->metrics, COUNT_WORLDS, 1);
        cache_finish(entry, world, world ? planet_world_bytes(world) : 0, world != NULL);
    }
    return outcome != CACHE_WAITING;
}

static planet_status generate(job *self, const planet_world *world) {
    const planet_runner runner = {parallel_for, is_cancelled, self};
    body *content = &self->reply->content;
    planet_field *field;
    planet_status status = planet_field_create(world, &self->asked->recipe, &field);
    if (status == PLANET_OK)
        status =
            self->asked->route->render(&(render_context){self->asked, field, &runner}, content);
    planet_field_free(field);
    end_phase(self, PHASE_RENDER);
    if (status == PLANET_OK && body_status(content) == PLANET_OK)
        status = encoding_apply(self->reply->encoding, content, &runner);
    /* One block goes out in one write with the headers. */
    if (status == PLANET_OK && content->size <= 256 << 10)
        body_flatten(content);
    end_phase(self, PHASE_COMPRESS);
    return status == PLANET_OK ? body_status(content) : status;
}

static void run(pool_task *task, bool admitted) {
    static const reply_failure failures[] = {[PLANET_OK] = FAILURE_NONE,
                                             [PLANET_INVALID] = FAILURE_INTERNAL,
                                             [PLANET_NO_MEMORY] = FAILURE_NO_MEMORY,
                                             [PLANET_CANCELLED] = FAILURE_TOO_SLOW};
    job *self = OWNER_OF(task, job, task);
    if (!admitted || is_cancelled(self)) {
        finish(self, FAILURE_TOO_SLOW);
        return;
    }
    if (!self->world) {
        end_phase(self, PHASE_QUEUE);
        histogram_observe(&self->owner->metrics.queue_time, self->reply->seconds[PHASE_QUEUE]);
        self->reply->from_disk = self->owner->disk && disk_cache_read(self->owner->disk, self->key,
                                                                      &self->reply->content);
        if (self->reply->from_disk) {
            finish(self, failures[body_status(&self->reply->content)]);
            return;
        }
        if (!find_world(self))
            return;
    }
    end_phase(self, PHASE_WORLD);
    const planet_world *world = self->world ? cache_value(self->world) : NULL;
    finish(self, world ? failures[generate(self, world)] : FAILURE_NO_MEMORY);
}

static bool has_world(service *owner, const request *asked) {
    text key = {0};
    recipe_pack(&asked->recipe, STAGE_WORLD, &key);
    cache_entry *world = key.failed ? NULL : cache_find(owner->worlds, &key);
    bool found = world;
    cache_release(world);
    text_free(&key);
    return found;
}

void job_start(service *owner, const request *asked, const text *key, reply *blank,
               cache_entry *entry) {
    job *self = blank ? malloc(sizeof *self) : NULL;
    if (!self) {
        free(blank);
        cache_finish(entry, NULL, 0, false);
        return;
    }
    double now = clock_now();
    *self = (job){.owner = owner,
                  .asked = asked,
                  .key = key,
                  .reply = blank,
                  .entry = entry,
                  .task = job_needs(asked, !has_world(owner, asked)),
                  .phase_start = now,
                  .next_client_check = now + CLIENT_CHECK_SECONDS};
    self->task.run = run;
    self->task.deadline = now + owner->settings->job_seconds;
    if (!pool_submit(owner->workers, &self->task))
        finish(self, FAILURE_QUEUE_FULL);
}
