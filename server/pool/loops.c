/* A task's parallel-for, and the idle workers that help with it. */
#include "server/pool/parts.h"

/* It lives on its caller's stack. */
typedef struct loop {
    pool_worker *served;
    void (*body)(void *, size_t);
    void *data;
    size_t count;
    atomic_size_t next;
    int helpers;
    list link;
} loop;

/* False once the loop has no more to hand out. */
static bool run_next(loop *self) {
    size_t index = atomic_fetch_add_explicit(&self->next, 1, memory_order_relaxed);
    if (index < self->count)
        self->body(self->data, index);
    return index < self->count;
}

static void help(pool_worker *self, loop *work) {
    pool *owner = self->owner;
    const lane *home = &owner->lanes[self->home];
    work->helpers++;
    worker_serve(self, work->served);
    pthread_mutex_unlock(&owner->lock);
    bool more = true;
    while (more && !home->task_ready && work->served->lane == self->home)
        more = run_next(work);
    pthread_mutex_lock(&owner->lock);
    worker_serve(self, NULL);
    if (!more)
        list_remove(&work->link);
    if (--work->helpers == 0)
        pthread_cond_broadcast(&owner->loop_done);
}

bool worker_help(pool_worker *self) {
    list *loops = &self->owner->loops;
    for (list *link = loops->next; link != loops; link = link->next)
        if (OWNER_OF(link, loop, link)->served->lane == self->home) {
            help(self, OWNER_OF(link, loop, link));
            return true;
        }
    return false;
}

void pool_parallel_for(pool_worker *worker, size_t count, void (*body)(void *, size_t),
                       void *data) {
    pool *owner = worker->owner;
    loop shared = {.served = worker, .body = body, .data = data, .count = count};
    pthread_mutex_lock(&owner->lock);
    list_insert_before(&owner->loops, &shared.link);
    pthread_mutex_unlock(&owner->lock);
    /* gcc reads an atomic that is used as a subscript as if it were plain. */
    pool_lane served = atomic_load(&worker->lane);
    pthread_cond_broadcast(&owner->lanes[served].work);
    while (run_next(&shared)) {
    }
    pthread_mutex_lock(&owner->lock);
    list_remove(&shared.link);
    while (shared.helpers > 0)
        pthread_cond_wait(&owner->loop_done, &owner->lock);
    pthread_mutex_unlock(&owner->lock);
}

double pool_progress(const pool *self) {
    if (list_is_empty(&self->loops))
        return -1;
    const loop *oldest = OWNER_OF(self->loops.next, loop, link);
    return oldest->next < oldest->count ? (double)oldest->next / (double)oldest->count : 1;
}
