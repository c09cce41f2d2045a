#include "server/service/job.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "api/answer/answer.h"
#include "api/recipe/id.h"
#include "server/base/clock.h"
#include "server/service/memo.h"
#include "server/service/worlds.h"

/* The first takes some tens of milliseconds. The second is more than any preset's world, so that a
 * new planet's first tile is small too. */
enum { EXPRESS_SAMPLES = 300000, EXPRESS_WORLD_SAMPLES = 1200000 };

#define CLIENT_CHECK_SECONDS 0.02

/* A world, or its edits. */
typedef struct need {
    size_t field;
    bool is_edits;
    const text *key; /* own_key, or a saved recipe's */
    text own_key;
    cache_entry *entry;
} need;

typedef struct job {
    service *owner;
    const request *asked; /* borrowed until the entry is finished, like the key */
    const text *key;
    reply *reply;
    cache_entry *entry;
    need needs[2 * FIELDS_MAX];
    size_t need_count, needs_met;
    pool_task task;
    cache_waiter world_waiter;
    bool started, builds_world;
    double phase_start;
    _Atomic double next_client_check;
    atomic_bool cancelled;
} job;

static pool_task task_for(const request *asked, answer_needs needs) {
    bool small = needs.samples <= EXPRESS_SAMPLES && needs.world_samples <= EXPRESS_WORLD_SAMPLES;
    return (pool_task){.lane = small ? LANE_EXPRESS : LANE_BULK,
                       /* Clients ask for hundreds of these at once, and never retry. */
                       .patient = route_takes(asked->route, PARAM_LEVEL) ||
                                  route_takes(asked->route, PARAM_INDEX) ||
                                  route_takes(asked->route, PARAM_XYZ_Z),
                       .bytes = needs.bytes};
}

pool_task job_needs(const request *asked) {
    return task_for(asked, answer_estimate(asked, NULL));
}

static void parallel_for(void *context, size_t count, void (*body_of)(void *, size_t), void *data) {
    const job *self = context;
    pool_parallel_for(self->task.worker, count, body_of, data);
}

/* Once this is true it stays so, and a new request for the same reply starts a job of its own. */
static bool is_cancelled(void *context) {
    job *self = context;
    /* This is asked for every point, and the coarse clock is several times quicker. */
    double now = clock_read(CLOCK_MONOTONIC_COARSE), due = self->next_client_check;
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

static bool must_stop(void *context) {
    return is_cancelled(context) || pool_has_evicted(((const job *)context)->task.worker);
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
    for (need *each = self->needs; each < self->needs + self->need_count; each++) {
        cache_release(each->entry);
        text_free(&each->own_key);
    }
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
    self->needs[self->needs_met++].entry = world;
    if (!self->builds_world)
        pool_resume(self->owner->workers, &self->task);
}

static bool has_given_up(cache_waiter *waiter) {
    return is_cancelled(OWNER_OF(waiter, job, world_waiter));
}

/* False if another job is building it: this one is then parked, and must not be touched. */
static bool meet_next_need(job *self, const answer_ground *grounds, const planet_runner *runner) {
    service *owner = self->owner;
    const need *next = &self->needs[self->needs_met];
    cache_entry *entry = NULL;
    self->builds_world = false;
    self->world_waiter = (cache_waiter){.wake = receive_world, .has_left = has_given_up};
    cache_outcome outcome = next->key->failed
                                ? CACHE_NO_MEMORY
                                : cache_join(owner->worlds, next->key, &self->world_waiter, &entry);
    if (outcome == CACHE_BUILD) {
        const world_order order = {request_recipe(self->asked, next->field),
                                   next->key,
                                   grounds[next->field].world,
                                   owner->settings->isa,
                                   owner->scratch,
                                   self->task.worker};
        self->builds_world = true;
        if (worlds_build(owner->worlds, entry, &order, runner) == PLANET_OK)
            metrics_add(&owner->metrics, next->is_edits ? COUNT_EDITS : COUNT_WORLDS, 1);
    } else if (outcome != CACHE_WAITING) {
        self->needs[self->needs_met++].entry = entry;
    }
    return outcome != CACHE_WAITING;
}

static planet_status generate(job *self, const answer_ground *grounds,
                              const planet_runner *runner) {
    reply *made = self->reply;
    const memo shared = worlds_memo(self->owner->worlds);
    planet_status status = answer_render(self->asked, grounds, self->owner->scratch, &shared,
                                         runner, &made->content, &made->label.heights);
    end_phase(self, PHASE_RENDER);
    if (status == PLANET_OK)
        status = reply_tag(made, runner);
    if (status == PLANET_OK)
        status = answer_encode(made->encoding, runner, &made->content);
    end_phase(self, PHASE_COMPRESS);
    return status;
}

static void submit(job *self) {
    size_t most = pool_capacity(self->owner->workers, self->task.lane);
    self->task.bytes = self->task.bytes < most ? self->task.bytes : most;
    if (!pool_submit(self->owner->workers, &self->task))
        finish(self, FAILURE_QUEUE_FULL);
}

/* The job, or the build that it waited for, was evicted from the small lane. */
static void start_again_as_large(job *self) {
    body_free(&self->reply->content);
    need *last = self->needs_met ? &self->needs[self->needs_met - 1] : NULL;
    if (last && worlds_open(last->entry, &(answer_ground){0}) == PLANET_CANCELLED) {
        cache_release(last->entry);
        last->entry = NULL;
        self->needs_met--;
    }
    metrics_add(&self->owner->metrics, COUNT_EVICTED, 1);
    self->task.lane = LANE_BULK;
    self->task.patient = true;
    submit(self);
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
    const planet_runner runner = {parallel_for, must_stop, self};
    answer_ground grounds[FIELDS_MAX] = {0};
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < self->need_count && status == PLANET_OK; i++) {
        if (i == self->needs_met && !meet_next_need(self, grounds, &runner))
            return;
        status = self->cancelled
                     ? PLANET_CANCELLED
                     : worlds_open(self->needs[i].entry, &grounds[self->needs[i].field]);
    }
    end_phase(self, PHASE_WORLD);
    if (status == PLANET_OK)
        status = generate(self, grounds, &runner);
    if (status == PLANET_CANCELLED && !self->cancelled)
        start_again_as_large(self);
    else
        finish(self, failures[status]);
}

/* Whether it is in the cache already. */
static bool add_need(job *self, size_t field, bool is_edits) {
    const saved_recipe *saved = self->asked->saved[field];
    need *added = &self->needs[self->need_count++];
    *added =
        (need){field, is_edits, .key = is_edits && saved ? &saved->edits_key : &added->own_key};
    if (added->key == &added->own_key)
        (is_edits ? recipe_edits_key : answer_world_key)(request_recipe(self->asked, field),
                                                         &added->own_key);
    return worlds_have(self->owner->worlds, added->key);
}

/* Gives what the job would take, with the builds that it lacks. */
static answer_needs list_needs(job *self) {
    bool built[FIELDS_MAX] = {0};
    answer_needs total = {0};
    for (size_t i = 0; i < request_field_count(self->asked); i++) {
        const planet_recipe *recipe = request_recipe(self->asked, i);
        built[i] = add_need(self, i, false);
        if (recipe->stroke_count > 0 && !add_need(self, i, true)) {
            const answer_needs fit = answer_estimate_edits(recipe);
            total = (answer_needs){total.samples + fit.samples, total.bytes + fit.bytes, 0};
        }
    }
    const answer_needs rest = answer_estimate(self->asked, built);
    return (answer_needs){total.samples + rest.samples, total.bytes + rest.bytes,
                          rest.world_samples};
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
                  .phase_start = now,
                  .next_client_check = now + CLIENT_CHECK_SECONDS};
    self->task = task_for(asked, list_needs(self));
    self->task.run = run;
    self->task.deadline = now + owner->settings->job_seconds;
    submit(self);
}
