#include "server/pool/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* A parallel-for in progress. It lives on its caller's stack. */
typedef struct loop {
    void (*body)(void *, size_t);
    void *data;
    size_t count;
    atomic_size_t next;
    int helpers;
    list link;
} loop;

typedef struct lane {
    pool *owner;
    pool_lane name;
    list tasks, loops;
    size_t queued;
    atomic_bool task_ready; /* tells helpers to leave their loops */
    pthread_cond_t work, loop_done;
} lane;

struct pool {
    pthread_mutex_t lock; /* guards everything that is not atomic */
    pool_limits limits;
    lane lanes[LANE_COUNT];
    size_t bytes_in_use;
    bool stopping;
    int started;
    pthread_t threads[];
};

size_t pool_capacity(const pool *self, pool_lane name) {
    size_t reserve = self->limits.bytes / 8, most = (size_t)256 << 20;
    return self->limits.bytes - (name == LANE_BULK ? (reserve < most ? reserve : most) : 0);
}

static pool_task *admissible_task(const lane *self) {
    if (list_is_empty(&self->tasks))
        return NULL;
    pool_task *task = OWNER_OF(self->tasks.next, pool_task, link);
    return self->owner->bytes_in_use + task->bytes <= pool_capacity(self->owner, self->name) ? task
                                                                                             : NULL;
}

/* Call after any change to the queues or to the memory in use. */
static void offer_tasks(pool *self) {
    for (lane *each = self->lanes; each < self->lanes + LANE_COUNT; each++) {
        each->task_ready = admissible_task(each) != NULL;
        if (self->stopping)
            pthread_cond_broadcast(&each->work);
        else if (each->task_ready)
            pthread_cond_signal(&each->work);
    }
}

static void run_task(lane *self, pool_task *task) {
    pool *owner = self->owner;
    size_t bytes = task->bytes;
    list_remove(&task->link);
    self->queued--;
    owner->bytes_in_use += bytes;
    offer_tasks(owner);
    pthread_mutex_unlock(&owner->lock);
    task->run(task, true);
    pthread_mutex_lock(&owner->lock);
    owner->bytes_in_use -= bytes;
    offer_tasks(owner);
}

/* False once the loop has no more to hand out. */
static bool run_next(loop *self) {
    size_t index = atomic_fetch_add_explicit(&self->next, 1, memory_order_relaxed);
    if (index < self->count)
        self->body(self->data, index);
    return index < self->count;
}

static void help(lane *self, loop *work) {
    work->helpers++;
    pthread_mutex_unlock(&self->owner->lock);
    bool more = true;
    while (more && !atomic_load_explicit(&self->task_ready, memory_order_relaxed))
        more = run_next(work);
    pthread_mutex_lock(&self->owner->lock);
    if (!more)
        list_remove(&work->link);
    if (--work->helpers == 0)
        pthread_cond_broadcast(&self->loop_done);
}

static void *work(void *data) {
    lane *self = data;
    pool *owner = self->owner;
    if (self->name == LANE_BULK)
        setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + 10);
    pthread_mutex_lock(&owner->lock);
    while (!owner->stopping || self->queued > 0) {
        pool_task *task = admissible_task(self);
        if (task)
            run_task(self, task);
        else if (!list_is_empty(&self->loops))
            help(self, OWNER_OF(self->loops.next, loop, link));
        else
            pthread_cond_wait(&self->work, &owner->lock);
    }
    pthread_mutex_unlock(&owner->lock);
    return NULL;
}

void pool_parallel_for(pool *self, pool_lane name, size_t count, void (*body)(void *, size_t),
                       void *data) {
    lane *own = &self->lanes[name];
    loop shared = {.body = body, .data = data, .count = count};
    pthread_mutex_lock(&self->lock);
    list_insert_before(&own->loops, &shared.link);
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&own->work);
    while (run_next(&shared)) {
    }
    pthread_mutex_lock(&self->lock);
    list_remove(&shared.link);
    while (shared.helpers > 0)
        pthread_cond_wait(&own->loop_done, &self->lock);
    pthread_mutex_unlock(&self->lock);
}

static bool enqueue(pool *self, pool_task *task, bool resumed) {
    lane *own = &self->lanes[task->lane];
    pthread_mutex_lock(&self->lock);
    bool accepted =
        resumed || own->queued < self->limits.queue[task->patient ? LANE_EXPRESS : task->lane];
    if (accepted) {
        list_insert_before(resumed ? own->tasks.next : &own->tasks, &task->link);
        own->queued++;
        offer_tasks(self);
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

void pool_account(pool *self, ptrdiff_t bytes) {
    pthread_mutex_lock(&self->lock);
    self->bytes_in_use += (size_t)bytes;
    offer_tasks(self);
    pthread_mutex_unlock(&self->lock);
}

pool_load pool_measure(pool *self) {
    pthread_mutex_lock(&self->lock);
    pool_load load = {.bytes = self->bytes_in_use, .progress = -1};
    for (const lane *each = self->lanes; each < self->lanes + LANE_COUNT; each++) {
        load.queued[each->name] = each->queued;
        if (list_is_empty(&each->loops))
            continue;
        const loop *oldest = OWNER_OF(each->loops.next, loop, link);
        load.progress =
            oldest->next < oldest->count ? (double)oldest->next / (double)oldest->count : 1;
    }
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
                list_remove(link);
                list_insert_before(&late, link);
                each->queued--;
            }
        }
    offer_tasks(self);
    pthread_mutex_unlock(&self->lock);
    while (!list_is_empty(&late)) {
        pool_task *task = OWNER_OF(late.next, pool_task, link);
        list_remove(&task->link);
        task->run(task, false);
    }
}

pool *pool_create(const pool_limits *limits) {
    int total = LANE_COUNT * limits->threads;
    pool *self = calloc(1, sizeof *self + (size_t)total * sizeof(pthread_t));
    if (!self)
        return NULL;
    self->limits = *limits;
    pthread_mutex_init(&self->lock, NULL);
    for (pool_lane name = 0; name < LANE_COUNT; name++) {
        lane *each = &self->lanes[name];
        each->owner = self;
        each->name = name;
        list_init(&each->tasks);
        list_init(&each->loops);
        pthread_cond_init(&each->work, NULL);
        pthread_cond_init(&each->loop_done, NULL);
    }
    /* The field keeps its batches on the stack, which is too small by default under some libcs. */
    pthread_attr_t roomy;
    pthread_attr_init(&roomy);
    pthread_attr_setstacksize(&roomy, (size_t)4 << 20);
    while (self->started < total && pthread_create(&self->threads[self->started], &roomy, work,
                                                   &self->lanes[self->started % LANE_COUNT]) == 0)
        self->started++;
    pthread_attr_destroy(&roomy);
    if (self->started == total)
        return self;
    pool_join(self);
    pool_free(self);
    return NULL;
}

void pool_join(pool *self) {
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    offer_tasks(self);
    pthread_mutex_unlock(&self->lock);
    for (int i = 0; i < self->started; i++)
        pthread_join(self->threads[i], NULL);
}

void pool_free(pool *self) {
    free(self);
}
