#include "server/pool/pool.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

#include "api/base/text.h"
#include "server/base/clock.h"
#include "tests/unit/support/test.h"

/* A task that says when it has started, and runs until it is let go. */
typedef struct held_task {
    pool_task task;
    sem_t started, let_go;
    bool admitted;
} held_task;

static void hold(pool_task *task, bool admitted) {
    held_task *self = (held_task *)task;
    self->admitted = admitted;
    sem_post(&self->started);
    if (admitted)
        sem_wait(&self->let_go);
}

static bool submit(pool *workers, held_task *self, pool_lane lane, size_t bytes) {
    self->task = (pool_task){.run = hold, .lane = lane, .bytes = bytes, .deadline = 10};
    sem_init(&self->started, 0, 0);
    sem_init(&self->let_go, 0, 0);
    return pool_submit(workers, &self->task);
}

static void finish(pool *workers, held_task *tasks, size_t count) {
    for (size_t i = 0; i < count; i++)
        sem_post(&tasks[i].let_go);
    pool_join(workers);
    pool_free(workers);
}

TEST(small_jobs_pass_a_full_bulk_lane) {
    pool *workers = pool_create(&(pool_limits){1, {4, 1}, 1000, 0});
    held_task tasks[4];
    ck_assert(submit(workers, &tasks[0], LANE_BULK, 800));
    sem_wait(&tasks[0].started);
    ck_assert(submit(workers, &tasks[1], LANE_BULK, 1));
    ck_assert(!submit(workers, &tasks[2], LANE_BULK, 1));
    ck_assert(submit(workers, &tasks[3], LANE_EXPRESS, 100));
    sem_wait(&tasks[3].started);
    finish(workers, tasks, 4);
    ck_assert(tasks[1].admitted);
}

TEST(a_job_waits_for_memory_until_its_deadline) {
    pool *workers = pool_create(&(pool_limits){2, {4, 4}, 1000, 0});
    held_task tasks[2];
    pool_account(workers, 600, 0);
    ck_assert(submit(workers, &tasks[0], LANE_EXPRESS, 500));
    pool_expire(workers, 11);
    ck_assert(sem_trywait(&tasks[0].started) == 0 && !tasks[0].admitted);
    ck_assert(submit(workers, &tasks[1], LANE_EXPRESS, 500));
    pool_account(workers, -600, 0);
    sem_wait(&tasks[1].started);
    ck_assert(tasks[1].admitted);
    finish(workers, tasks, 2);
}

static void meet(void *barrier, size_t index) {
    (void)index;
    pthread_barrier_wait(barrier);
}

static void tally(void *counts, size_t index) {
    ((atomic_int *)counts)[index]++;
}

TEST(a_loop_uses_every_worker_and_runs_each_index_once) {
    pool *workers = pool_create(&(pool_limits){3, {1, 1}, 1000, 0});
    held_task caller;
    ck_assert(submit(workers, &caller, LANE_BULK, 1));
    sem_wait(&caller.started);
    pthread_barrier_t all;
    pthread_barrier_init(&all, NULL, 3);
    pool_parallel_for(caller.task.worker, 3, meet, &all);
    static atomic_int counts[1000];
    for (int round = 0; round < 200; round++)
        pool_parallel_for(caller.task.worker, 1000, tally, counts);
    for (size_t i = 0; i < 1000; i++)
        REQUIRE(counts[i] == 200, "index %zu ran %d times", i, counts[i]);
    finish(workers, &caller, 1);
}

TEST(a_job_that_fits_passes_one_that_does_not) {
    pool *workers = pool_create(&(pool_limits){1, {4, 4}, 1000, 0});
    held_task tasks[2];
    pool_account(workers, 600, 0);
    ck_assert(submit(workers, &tasks[0], LANE_BULK, 500) &&
              submit(workers, &tasks[1], LANE_BULK, 100));
    sem_wait(&tasks[1].started);
    pool_account(workers, -600, 0);
    finish(workers, tasks, 2);
    ck_assert(tasks[0].admitted);
}

/* Works, without a word to the pool, until its priority falls or it is evicted. */
static void overrun(pool_task *task, bool admitted) {
    int usual = getpriority(PRIO_PROCESS, (id_t)getpid());
    while (getpriority(PRIO_PROCESS, 0) == usual && !pool_has_evicted(task->worker) &&
           (usual < 19 || clock_read(CLOCK_THREAD_CPUTIME_ID) < 0.06)) {
    }
    hold(task, admitted);
}

TEST(small_jobs_that_overrun_give_up_their_places_or_are_evicted) {
    pool *workers = pool_create(&(pool_limits){1, {8, 8}, 1000, 0.002});
    held_task tasks[6];
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        tasks[i].task = (pool_task){.run = i < 3 ? overrun : hold, .deadline = 10};
        sem_init(&tasks[i].started, 0, 0);
        sem_init(&tasks[i].let_go, 0, 0);
    }
    for (size_t i = 0; i < 3; i++) {
        ck_assert(pool_submit(workers, &tasks[i].task));
        sem_wait(&tasks[i].started);
        while (i < 2 ? pool_measure(workers).overrunning <= i
                     : !pool_has_evicted(tasks[i].task.worker))
            usleep(1000);
    }
    ck_assert(!pool_has_evicted(tasks[0].task.worker) && !pool_has_evicted(tasks[1].task.worker));
    sem_post(&tasks[2].let_go);
    /* The lane's one worker and its two spares. */
    for (size_t i = 3; i < 6; i++) {
        ck_assert(pool_submit(workers, &tasks[i].task));
        sem_wait(&tasks[i].started);
    }
    finish(workers, tasks, 6);
}
