#include <stdatomic.h>

#include "core/planet.h"

typedef struct run {
    const planet_runner *runner;
    planet_task task;
    void *data;
    atomic_int status;
} run;

static void run_task(void *data, size_t index) {
    run *self = data;
    if (atomic_load_explicit(&self->status, memory_order_relaxed) != PLANET_OK)
        return;
    const planet_runner *runner = self->runner;
    bool cancelled = runner && runner->cancelled && runner->cancelled(runner->context);
    planet_status status = cancelled ? PLANET_CANCELLED : self->task(self->data, index);
    if (status != PLANET_OK)
        atomic_store(&self->status, (int)status);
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
