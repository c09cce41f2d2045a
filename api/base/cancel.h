/* For long steps that cannot be cut into tasks. */
#ifndef API_BASE_CANCEL_H
#define API_BASE_CANCEL_H

#include "core/planet.h"

/* `runner` may be NULL. */
static inline bool runner_has_cancelled(const planet_runner *runner) {
    return runner && runner->cancelled && runner->cancelled(runner->context);
}

#endif
