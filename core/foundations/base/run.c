#include "core/foundations/base/run.h"

#include <stdatomic.h>

typedef struct run {
    const planet_runner *runner;
    planet_task task;
    void *data;
    atomic_int status;
} run;

/* The innermost run that this thread has a task of, and that can be cancelled. */
static _Thread_local run *current;

static bool must_stop(run *self) {
    if (atomic_load_explicit(&self->status, memory_order_relaxed) != PLANET_OK)
        return true;
    const planet_runner *runner = self->runner;
    if (!runner || !runner->cancelled || !runner->cancelled(runner->context))
        return false;
    atomic_store(&self->status, PLANET_CANCELLED);
    return true;
}

bool run_is_cancelled(void) {
    return current && must_stop(current);
}

static void run_task(void *data, size_t index) {
    run *self = data, *outer = current;
    if (must_stop(self))
        return;
    current = self->runner && self->runner->cancelled ? self : outer;
    planet_status status = self->task(self->data, index);
    current = outer;
    /* The first failure stands: a later one may come of its placeholders. */
    if (status != PLANET_OK)
        atomic_compare_exchange_strong(&self->status, &(int){PLANET_OK}, (int)status);
}

planet_status planet_run(const planet_runner *runner, size_t count, planet_task task, void *data) {
    run self = {runner, task, data, PLANET_OK};
    if (runner && runner->parallel_for && count > 1)
        runner->parallel_for(runner->context, count, run_task, &self);
    else
        for (size_t i = 0; i < count; i++)
            run_task(&self, i);
    return (planet_status)atomic_load(&self.status);
}
