/* Stopping in the middle of a task. */
#ifndef CORE_FOUNDATIONS_BASE_RUN_H
#define CORE_FOUNDATIONS_BASE_RUN_H

#include <stdbool.h>

/* Asks the runner of the task that this thread is in; false outside any. Once it is true, that
 * task's planet_run is sure to fail. So a long step may leave placeholders in place of its results,
 * but never in memory that outlives the run. */
bool run_is_cancelled(void);

#endif
