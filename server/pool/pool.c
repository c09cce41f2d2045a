#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/pool/parts.h"

/* In the small lane, so that a quick task shares the cores with slower ones, and need not wait. */
enum { SPARE_WORKERS = 2 };

size_t pool_capacity(const pool *self, pool_lane name) {
    return budget_limit(&self->memory, name == LANE_EXPRESS);
}

static pool_task *admissible_task(pool *self, pool_lane name) {
    const claim *owed = budget_owed(&self->memory);
    list *tasks = &self->lanes[name].tasks;
    for (list *link = tasks->next; link != tasks; link = link->next) {
        pool_task *task = OWNER_OF(link, pool_task, link);
        if (budget_allows(&self->memory, &task->memory, owed))
            return task;
        budget_note(&self->memory, &task->memory);
    }
    return NULL;
}

void pool_offer_tasks(pool *self) {
    for (pool_lane name = 0; name < LANE_COUNT; name++) {
        lane *each = &self->lanes[name];
        each->task_ready = admissible_task(self, name) != NULL;
        if (self->stopping) {
            pthread_cond_broadcast(&each->work);
            pthread_cond_broadcast(&each->spare_work);
        } else if (each->task_ready) {
            pthread_cond_signal(each->idle > 0 ? &each->work : &each->spare_work);
        }
    }
}

void worker_serve(pool_worker *self, pool_worker *served) {
    self->serving = served;
    self->serving_since = clock_now();
    if (self->state == WORKER_ACTIVE)
        self->owner->lanes[self->home].busy += served ? 1 : -1;
}

static void dequeue(pool *self, pool_task *task) {
    list_remove(&task->link);
    budget_withdraw(&task->memory);
    self->lanes[task->lane].queued--;
}

static void run_task(pool_worker *self, pool_task *task) {
    pool *owner = self->owner;
    dequeue(owner, task);
    self->memory = task->memory;
    budget_grant(&owner->memory, &self->memory);
    self->lane = self->home;
    self->cpu_spent = 0;
    self->evicted = false;
    worker_serve(self, self);
    task->worker = self;
    pool_offer_tasks(owner);
    pthread_mutex_unlock(&owner->lock);
    if (self->home == LANE_EXPRESS)
        pthread_cond_signal(&owner->small_task_started);
    task->run(task, true);
    pthread_mutex_lock(&owner->lock);
    worker_serve(self, NULL);
    budget_release(&owner->memory, &self->memory);
    /* Counted as idle, so that no spare is woken for the task that this worker will take. */
    lane *home = &owner->lanes[self->home];
    bool stays = !self->spare && self->state == WORKER_ACTIVE;
    home->idle += stays;
    pool_offer_tasks(owner);
    home->idle -= stays;
}

void worker_give_way(const pool_worker *self) {
    setpriority(PRIO_PROCESS, (id_t)self->id, getpriority(PRIO_PROCESS, 0) + 10);
}

static bool is_finished(const pool *self) {
    const lane *small = &self->lanes[LANE_EXPRESS];
    /* A small task may yet queue itself again, as a large one. */
    return self->stopping && small->queued + self->lanes[LANE_BULK].queued == 0 && small->busy == 0;
}

static void rest(pool_worker *self, lane *home) {
    home->idle += !self->spare;
    pthread_cond_wait(self->spare ? &home->spare_work : &home->work, &self->owner->lock);
    home->idle -= !self->spare;
}

static void *work(void *data) {
    pool_worker *self = data;
    pool *owner = self->owner;
    lane *home = &owner->lanes[self->home];
    pthread_mutex_lock(&owner->lock);
    self->id = gettid();
    if (self->home == LANE_BULK)
        worker_give_way(self);
    while (self->state == WORKER_ACTIVE && !is_finished(owner)) {
        pool_task *task = admissible_task(owner, self->home);
        home->task_ready = task != NULL;
        if (task && !(self->spare && home->idle > 0))
            run_task(self, task);
        else if (self->spare || home->busy >= owner->limits.threads || !worker_help(self))
            rest(self, home);
    }
    self->state = WORKER_ENDED;
    pool_offer_tasks(owner);
    pthread_mutex_unlock(&owner->lock);
    return NULL;
}

bool pool_start_worker(pool *self, pool_lane home, bool spare) {
    pool_worker *place = self->workers, *end = place + self->worker_count;
    while (place < end && place->state != WORKER_NONE && place->state != WORKER_ENDED)
        place++;
    if (place == end || self->stopping)
        return false;
    if (place->state == WORKER_ENDED)
        pthread_join(place->thread, NULL);
    *place = (pool_worker){.owner = self, .state = WORKER_ACTIVE, .home = home, .spare = spare};
    /* The field keeps its batches on the stack, which is too small by default under some libcs. */
    pthread_attr_t roomy;
    pthread_attr_init(&roomy);
    pthread_attr_setstacksize(&roomy, (size_t)4 << 20);
    if (pthread_create(&place->thread, &roomy, work, place) != 0)
        place->state = WORKER_NONE;
    pthread_attr_destroy(&roomy);
    return place->state != WORKER_NONE;
}

static bool enqueue(pool *self, pool_task *task, bool resumed) {
    lane *own = &self->lanes[task->lane];
    pthread_mutex_lock(&self->lock);
    bool accepted =
        resumed || own->queued < self->limits.queue[task->patient ? LANE_EXPRESS : task->lane];
    if (accepted) {
        task->memory = (claim){.bytes = task->bytes, .small = task->lane == LANE_EXPRESS};
        list_insert_before(resumed ? own->tasks.next : &own->tasks, &task->link);
        own->queued++;
        pool_offer_tasks(self);
    }
    pthread_mutex_unlock(&self->lock);
    return accepted;
}

bool pool_submit(pool *self, pool_task *task) {
    return enqueue(self, task, false);
}
void pool_resume(pool *self, pool_task *task) {
    enqueue(self, task, true);
}

bool pool_has_evicted(const pool_worker *worker) {
    return worker->evicted;
}

bool pool_reserve(pool_worker *worker, size_t bytes) {
    pool *self = worker->owner;
    pthread_mutex_lock(&self->lock);
    bool granted = bytes <= worker->memory.bytes ||
                   budget_change(&self->memory, &worker->memory, bytes, worker->memory.small);
    pool_offer_tasks(self);
    pthread_mutex_unlock(&self->lock);
    return granted;
}

void pool_account(pool *self, ptrdiff_t bytes, double since) {
    pthread_mutex_lock(&self->lock);
    budget_account(&self->memory, bytes, since);
    pool_offer_tasks(self);
    pthread_mutex_unlock(&self->lock);
}

pool_load pool_measure(pool *self) {
    pthread_mutex_lock(&self->lock);
    pool_load load = {.bytes = self->memory.small + self->memory.large,
                      .progress = pool_progress(self)};
    for (pool_lane name = 0; name < LANE_COUNT; name++)
        load.queued[name] = self->lanes[name].queued;
    for (const pool_worker *each = self->workers; each < self->workers + self->worker_count; each++)
        load.overrunning += each->state == WORKER_RETIRING && each->serving == each;
    pthread_mutex_unlock(&self->lock);
    return load;
}

void pool_expire(pool *self, double now) {
    list late;
    list_init(&late);
    pthread_mutex_lock(&self->lock);
    for (lane *each = self->lanes; each < self->lanes + LANE_COUNT; each++)
        for (list *link = each->tasks.next, *next; link != &each->tasks; link = next) {
            next = link->next;
            if (OWNER_OF(link, pool_task, link)->deadline < now) {
                dequeue(self, OWNER_OF(link, pool_task, link));
                list_insert_before(&late, link);
            }
        }
    pool_offer_tasks(self);
    pthread_mutex_unlock(&self->lock);
    while (!list_is_empty(&late)) {
        pool_task *task = OWNER_OF(late.next, pool_task, link);
        list_remove(&task->link);
        task->run(task, false);
    }
}

static bool start_threads(pool *self, int spares) {
    bool started = true;
    pthread_mutex_lock(&self->lock);
    for (int i = 0; started && i < LANE_COUNT * self->limits.threads; i++)
        started = pool_start_worker(self, (pool_lane)(i % LANE_COUNT), false);
    for (int i = 0; started && i < spares; i++)
        started = pool_start_worker(self, LANE_EXPRESS, true);
    if (started && self->limits.small_seconds > 0)
        started = self->patrolled = pthread_create(&self->patrol, NULL, pool_patrol, self) == 0;
    pthread_mutex_unlock(&self->lock);
    return started;
}

pool *pool_create(const pool_limits *limits) {
    bool patrols = limits->small_seconds > 0;
    int spares = patrols ? SPARE_WORKERS : 0, retiring = patrols ? limits->threads + 1 : 0,
        total = LANE_COUNT * limits->threads + spares + retiring;
    pool *self = calloc(1, sizeof *self + (size_t)total * sizeof(pool_worker));
    if (!self)
        return NULL;
    self->limits = *limits;
    self->worker_count = total;
    budget_init(&self->memory, limits->bytes);
    list_init(&self->loops);
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->loop_done, NULL);
    pthread_cond_init(&self->small_task_started, NULL);
    for (lane *each = self->lanes; each < self->lanes + LANE_COUNT; each++) {
        list_init(&each->tasks);
        pthread_cond_init(&each->work, NULL);
        pthread_cond_init(&each->spare_work, NULL);
    }
    if (start_threads(self, spares))
        return self;
    pool_join(self);
    pool_free(self);
    return NULL;
}

void pool_join(pool *self) {
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pool_offer_tasks(self);
    pthread_cond_signal(&self->small_task_started);
    for (pool_worker *each = self->workers; each < self->workers + self->worker_count; each++) {
        bool exists = each->state != WORKER_NONE;
        pthread_mutex_unlock(&self->lock);
        if (exists)
            pthread_join(each->thread, NULL);
        pthread_mutex_lock(&self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    if (self->patrolled)
        pthread_join(self->patrol, NULL);
}

void pool_free(pool *self) {
    free(self);
}
