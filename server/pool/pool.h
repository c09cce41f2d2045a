/* Workers in two lanes, so that a small job never waits for a large one: each lane has its own
 * queue and threads, and the bulk lane's threads give way to the rest of the process. A small task
 * that outruns its allowance becomes a large one. */
#ifndef SERVER_POOL_POOL_H
#define SERVER_POOL_POOL_H

#include "server/pool/budget.h"

typedef struct pool pool;
typedef struct pool_worker pool_worker;

typedef enum pool_lane { LANE_EXPRESS, LANE_BULK, LANE_COUNT } pool_lane;

typedef struct pool_task {
    /* Called once. `admitted` is false if the deadline passed in the queue. May free the task. */
    void (*run)(struct pool_task *self, bool admitted);
    pool_lane lane;
    bool patient;        /* may wait in as long a queue as small tasks do, in either lane */
    size_t bytes;        /* reserved while it runs */
    double deadline;     /* as clock_now */
    pool_worker *worker; /* set before it runs, and valid until it returns or is queued again */
    claim memory;
    list link;
} pool_task;

typedef struct pool_limits {
    int threads; /* in each lane */
    size_t queue[LANE_COUNT];
    size_t bytes;
    double small_seconds; /* of processor time, for a task in the small lane; 0 for no limit */
} pool_limits;

pool *pool_create(const pool_limits *limits);

/* Finishes the queued tasks and ends the threads. Call it before pool_free. */
void pool_join(pool *self);
void pool_free(pool *self);

/* The most memory that a task in this lane can ever have: some is kept for small jobs. */
size_t pool_capacity(const pool *self, pool_lane name);

typedef struct pool_load {
    size_t queued[LANE_COUNT], bytes;
    size_t overrunning; /* small tasks that go on as large ones */
    double progress;    /* 0 to 1, of the oldest parallel-for; -1 when there is none */
} pool_load;

pool_load pool_measure(pool *self);

/* False if the lane's queue is full. */
bool pool_submit(pool *self, pool_task *task);

/* Puts a task that had to step aside back at the head of its queue. */
void pool_resume(pool *self, pool_task *task);

/* Whether its task should stop and queue again as a large one, having found no room to go on as
 * one. */
bool pool_has_evicted(const pool_worker *worker);

/* Raises its task's memory to this, if that needs no wait. */
bool pool_reserve(pool_worker *worker, size_t bytes);

/* As budget_account. */
void pool_account(pool *self, ptrdiff_t bytes, double since);

/* Turns away the queued tasks whose deadline is before this time. */
void pool_expire(pool *self, double now);

/* Runs body(data, 0..count-1) on the calling thread and on any that are idle in the lane of the
 * worker's task. */
void pool_parallel_for(pool_worker *worker, size_t count, void (*body)(void *, size_t), void *data);

#endif
