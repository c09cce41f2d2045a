#include "server/service/job.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "api/recipe/id.h"
#include "api/routes/route.h"
#include "server/base/clock.h"

/* A job of this many samples takes some tens of milliseconds. */
enum { EXPRESS_SAMPLES = 300000 };

#define CLIENT_CHECK_SECONDS 0.05

typedef struct job {
    service *owner;
    const request *asked;
    reply *reply;
    cache_entry *entry, *world;
    pool_task task;
    cache_waiter world_waiter;
    bool builds_world;
    double phase_start;
    _Atomic double next_client_check;
    atomic_bool cancelled;
} job;

pool_task job_needs(const request *asked) {
    request_cost cost = asked->route->cost(asked);
    return (pool_task){.lane = cost.samples > EXPRESS_SAMPLES ? LANE_BULK : LANE_EXPRESS,
                       .bytes = (size_t)cost.bytes + 10 * asked->image_pixels};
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

static void finish(job *self, reply_failure failure) {
    self->reply->failure = failure;
    if (failure != FAILURE_NONE)
        body_free(&self->reply->content);
    cache_release(self->world);
    cache_finish(self->entry, self->reply, reply_bytes(self->reply), failure == FAILURE_NONE);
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
        if (!find_world(self))
            return;
    }
    end_phase(self, PHASE_WORLD);
    const planet_world *world = self->world ? cache_value(self->world) : NULL;
    finish(self, world ? failures[generate(self, world)] : FAILURE_NO_MEMORY);
}

void job_start(service *owner, const request *asked, reply *blank, cache_entry *entry) {
    job *self = blank ? malloc(sizeof *self) : NULL;
    if (!self) {
        free(blank);
        cache_finish(entry, NULL, 0, false);
        return;
    }
    double now = clock_now();
    *self = (job){.owner = owner,
                  .asked = asked,
                  .reply = blank,
                  .entry = entry,
                  .task = job_needs(asked),
                  .phase_start = now,
                  .next_client_check = now + CLIENT_CHECK_SECONDS};
    self->task.run = run;
    self->task.deadline = now + owner->settings->job_seconds;
    if (!pool_submit(owner->workers, &self->task))
        finish(self, FAILURE_QUEUE_FULL);
}
