/* Stopping in the middle of a task. */
#ifndef CORE_FOUNDATIONS_BASE_RUN_H
#define CORE_FOUNDATIONS_BASE_RUN_H

#include "core/planet.h"

/* Asks the runner of the task that this thread is in; false outside any. Once it is true, that
 * task's planet_run is sure to fail. So a long step may leave placeholders in place of its results,
 * but never in memory that outlives the run. */
bool run_is_cancelled(void);

/* What a step that may have stopped early returns. */
static inline planet_status run_status(void) {
    return run_is_cancelled() ? PLANET_CANCELLED : PLANET_OK;
}

/* For a loop over millions of quick items: it asks only now and then. */
static inline bool run_is_cancelled_at(size_t item) {
    return item % 16384 == 0 && run_is_cancelled();
}

#endif
