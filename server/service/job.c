#include "server/service/job.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "api/answer/answer.h"
#include "server/base/clock.h"
#include "server/service/worlds.h"

/* A job of this many samples takes some tens of milliseconds. */
enum { EXPRESS_SAMPLES = 300000 };

#define CLIENT_CHECK_SECONDS 0.05

typedef struct job {
    service *owner;
    const request *asked; /* borrowed until the entry is finished, like the key */
    const text *key;
    reply *reply;
    cache_entry *entry, *worlds[FIELDS_MAX];
    size_t world_count; /* found so far */
    pool_task task;
    cache_waiter world_waiter;
    bool started, builds_world;
    double phase_start;
    _Atomic double next_client_check;
    atomic_bool cancelled;
} job;

pool_task job_needs(const request *asked, const bool *built) {
    const answer_needs needs = answer_estimate(asked, built);
    return (pool_task){.lane = needs.samples > EXPRESS_SAMPLES ? LANE_BULK : LANE_EXPRESS,
                       /* Clients ask for hundreds of these at once, and never retry. */
                       .patient = route_takes(asked->route, PARAM_LEVEL) ||
                                  route_takes(asked->route, PARAM_INDEX) ||
                                  route_takes(asked->route, PARAM_XYZ_Z),
                       .bytes = needs.bytes};
}

static void parallel_for(void *context, size_t count, void (*body_of)(void *, size_t), void *data) {
    const job *self = context;
    pool_parallel_for(self->owner->workers, self->task.lane, count, body_of, data);
}

/* Once this is true it stays so, and a new request for the same reply starts a job of its own. */
static bool is_cancelled(void *context) {
    job *self = context;
    double now = clock_now(), due = self->next_client_check;
    if (now > self->task.deadline) {
        cache_close(self->entry);
        self->cancelled = true;
    } else if (now > due &&
               atomic_compare_exchange_strong(&self->next_client_check, &due,
                                              now + CLIENT_CHECK_SECONDS) &&
               cache_abandon(self->entry)) {
        self->cancelled = true;
    }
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
    if (self->started && !made->from_disk)
        histogram_observe(&counts->work_time, made->seconds[PHASE_WORLD] +
                                                  made->seconds[PHASE_RENDER] +
                                                  made->seconds[PHASE_COMPRESS]);
}

static bool uses_disk(const job *self) {
    return self->owner->disk && !self->reply->is_catalogue && !self->reply->is_private &&
           !self->reply->is_receipt;
}

/* Clients are answered first, and the disk is written while they read. */
static void finish(job *self, reply_failure failure) {
    reply *made = self->reply;
    made->failure = failure;
    if (failure != FAILURE_NONE)
        body_free(&made->content);
    count(self);
    for (size_t i = 0; i < self->world_count; i++)
        cache_release(self->worlds[i]);
    text key = {0};
    if (uses_disk(self) && failure == FAILURE_NONE && !made->from_disk)
        text_add_text(&key, self->key);
    cache_retain(self->entry);
    cache_finish(self->entry, made, reply_bytes(made), failure == FAILURE_NONE);
    if (key.size && !key.failed &&
        !disk_cache_write(self->owner->disk, &key, &made->content, &made->label))
        metrics_add(&self->owner->metrics, COUNT_DISK_FAILURES, 1);
    cache_release(self->entry);
    text_free(&key);
    free(self);
}

static void receive_world(cache_waiter *waiter, cache_entry *world) {
    job *self = OWNER_OF(waiter, job, world_waiter);
    self->worlds[self->world_count++] = world;
    if (!self->builds_world)
        pool_resume(self->owner->workers, &self->task);
}

static bool has_given_up(cache_waiter *waiter) {
    return is_cancelled(OWNER_OF(waiter, job, world_waiter));
}

/* False if another job is building the world: this one is then parked, and must not be touched. */
static bool find_next_world(job *self, const planet_runner *runner) {
    service *owner = self->owner;
    const planet_recipe *recipe = request_recipe(self->asked, self->world_count);
    cache_entry *entry = NULL;
    self->builds_world = false;
    self->world_waiter = (cache_waiter){.wake = receive_world, .has_left = has_given_up};
    cache_outcome outcome = worlds_join(owner->worlds, recipe, &self->world_waiter, &entry);
    if (outcome == CACHE_BUILD) {
        self->builds_world = true;
        if (worlds_build(entry, recipe, owner->settings->isa, runner) == PLANET_OK)
            metrics_add(&owner->metrics, COUNT_WORLDS, 1);
    } else if (outcome != CACHE_WAITING) {
        self->worlds[self->world_count++] = entry;
    }
    return outcome != CACHE_WAITING;
}

static planet_status generate(job *self, const planet_world *const *worlds,
                              const planet_runner *runner) {
    reply *made = self->reply;
    planet_status status = answer_render(self->asked, worlds, self->owner->scratch, runner,
                                         &made->content, &made->label.heights);
    end_phase(self, PHASE_RENDER);
    if (status == PLANET_OK)
        status = reply_tag(made, runner);
    if (status == PLANET_OK)
        status = answer_encode(made->encoding, runner, &made->content);
    end_phase(self, PHASE_COMPRESS);
    return status;
}

/* Runs again from the top each time that the job has been parked. */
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
    if (!self->started) {
        self->started = true;
        end_phase(self, PHASE_QUEUE);
        histogram_observe(&self->owner->metrics.queue_time, self->reply->seconds[PHASE_QUEUE]);
        self->reply->from_disk =
            uses_disk(self) && disk_cache_read(self->owner->disk, self->key, &self->reply->content,
                                               &self->reply->label);
        if (self->reply->from_disk) {
            finish(self, failures[body_status(&self->reply->content)]);
            return;
        }
    }
    const planet_runner runner = {parallel_for, is_cancelled, self};
    const planet_world *worlds[FIELDS_MAX] = {0};
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < request_field_count(self->asked) && status == PLANET_OK; i++) {
        if (i == self->world_count && !find_next_world(self, &runner))
            return;
        status = self->cancelled ? PLANET_CANCELLED : worlds_open(self->worlds[i], &worlds[i]);
    }
    end_phase(self, PHASE_WORLD);
    finish(self, failures[status == PLANET_OK ? generate(self, worlds, &runner) : status]);
}

void job_start(service *owner, const request *asked, const text *key, reply *blank,
               cache_entry *entry) {
    job *self = blank ? malloc(sizeof *self) : NULL;
    if (!self) {
        free(blank);
        cache_finish(entry, NULL, 0, false);
        return;
    }
    bool built[FIELDS_MAX] = {0};
    for (size_t i = 0; i < request_field_count(asked); i++)
        built[i] = worlds_have(owner->worlds, request_recipe(asked, i));
    double now = clock_now();
    *self = (job){.owner = owner,
                  .asked = asked,
                  .key = key,
                  .reply = blank,
                  .entry = entry,
                  .task = job_needs(asked, built),
                  .phase_start = now,
                  .next_client_check = now + CLIENT_CHECK_SECONDS};
    self->task.run = run;
    self->task.deadline = now + owner->settings->job_seconds;
    if (!pool_submit(owner->workers, &self->task))
        finish(self, FAILURE_QUEUE_FULL);
}
