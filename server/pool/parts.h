/* What the pool's files share. Only this folder sees it. */
#ifndef SERVER_POOL_PARTS_H
#define SERVER_POOL_PARTS_H

#include <pthread.h>
#include <stdatomic.h>
#include <sys/types.h>

#include "server/pool/pool.h"

typedef enum worker_state {
    WORKER_NONE,
    WORKER_ACTIVE,
    WORKER_RETIRING, /* it has given up its priority and its place, and ends with its task */
    WORKER_ENDED     /* and waits to be joined */
} worker_state;

struct pool_worker {
    pool *owner;
    pthread_t thread;
    pid_t id;
    worker_state state;
    pool_lane home;
    bool spare;           /* takes a task only when the others are busy, and helps with none */
    pool_worker *serving; /* whose task it runs or helps with; NULL when idle */
    double serving_since; /* as clock_now */
    double cpu_seen;      /* seconds on its thread's clock, at the last patrol */

    /* Of its own task. */
    claim memory;
    _Atomic pool_lane lane;
    double cpu_spent; /* seconds in the small lane, with its helpers' */
    atomic_bool evicted;
};

typedef struct lane {
    list tasks;
    size_t queued;
    int busy, idle;         /* workers that serve a task; those, spares aside, that wait for one */
    atomic_bool task_ready; /* tells helpers to leave their loops */
    pthread_cond_t work, spare_work;
} lane;

struct pool {
    pthread_mutex_t lock; /* guards everything that is not atomic, the workers included */
    pool_limits limits;
    budget memory;
    lane lanes[LANE_COUNT];
    list loops;
    pthread_cond_t loop_done, small_task_started;
    bool stopping, patrolled;
    pthread_t patrol;
    int worker_count;
    pool_worker workers[];
};

/* All but pool_patrol want the pool locked. */

/* Call after any change to the queues, the workers or the memory in use. */
void pool_offer_tasks(pool *self);

/* False if there is no place for another. */
bool pool_start_worker(pool *self, pool_lane home, bool spare);
void worker_give_way(const pool_worker *self);

/* NULL to serve none. */
void worker_serve(pool_worker *self, pool_worker *served);

/* Helps with a loop of the worker's lane. False if there is none. */
bool worker_help(pool_worker *self);

/* The share that is done of the oldest loop, or -1. */
double pool_progress(const pool *self);

/* A thread's start, given the pool: watches the small lane until the pool stops. */
void *pool_patrol(void *data);

#endif
