/* Holds small tasks to their allowance of processor time, whatever they were estimated to take. */
#include <math.h>

#include "server/base/clock.h"
#include "server/pool/parts.h"

enum { PATROL_NANOSECONDS = 10000000 };

/* A task that cannot move to the bulk lane where it stands is evicted after so many allowances. */
enum { EVICTION_ALLOWANCES = 4 };

static void charge(pool_worker *self) {
    clockid_t clock;
    pthread_getcpuclockid(self->thread, &clock);
    double cpu = clock_read(clock);
    self->serving->cpu_spent += fmin(cpu - self->cpu_seen, clock_now() - self->serving_since);
    self->cpu_seen = cpu;
}

/* A thread cannot get its priority back, so a new one takes its place. */
static void retire(pool_worker *self) {
    if (!pool_start_worker(self->owner, self->home, self->spare))
        return;
    self->state = WORKER_RETIRING;
    self->owner->lanes[self->home].busy--;
    worker_give_way(self);
}

static void demote(pool_worker *self) {
    pool *owner = self->owner;
    if (self->lane == LANE_EXPRESS &&
        budget_change(&owner->memory, &self->memory, self->memory.bytes, false)) {
        self->lane = LANE_BULK;
        pthread_cond_broadcast(&owner->lanes[LANE_BULK].work);
    }
    if (self->lane == LANE_BULK)
        retire(self);
    if (self->state == WORKER_ACTIVE &&
        self->cpu_spent > EVICTION_ALLOWANCES * owner->limits.small_seconds)
        self->evicted = true;
    pool_offer_tasks(owner);
}

static void inspect(pool_worker *self) {
    charge(self);
    if (self->serving->cpu_spent <= self->owner->limits.small_seconds)
        return;
    if (self->serving == self)
        demote(self);
    /* A helper leaves by itself, unless it is in one long step. */
    else if (self->serving->cpu_spent > 2 * self->owner->limits.small_seconds)
        retire(self);
}

void *pool_patrol(void *data) {
    pool *self = data;
    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        if (self->lanes[LANE_EXPRESS].busy == 0) {
            pthread_cond_wait(&self->small_task_started, &self->lock);
            continue;
        }
        pthread_mutex_unlock(&self->lock);
        nanosleep(&(struct timespec){.tv_nsec = PATROL_NANOSECONDS}, NULL);
        pthread_mutex_lock(&self->lock);
        for (pool_worker *each = self->workers; each < self->workers + self->worker_count; each++)
            if (each->state == WORKER_ACTIVE && each->home == LANE_EXPRESS && each->serving)
                inspect(each);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}
