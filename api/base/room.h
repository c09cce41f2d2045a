/* Memory that a reader asks for as it learns what it needs, and leave to go on. */
#ifndef API_BASE_ROOM_H
#define API_BASE_ROOM_H

#include "api/base/cancel.h"
#include "api/base/problem.h"

/* Zeroed, it has no limit. */
typedef struct parsing_room {
    bool (*take)(void *context, size_t more_bytes);
    void *context;
    const planet_runner *runner; /* only its `cancelled` is used */
} parsing_room;

/* Refuses with STATUS_DEFERRED: the reading should start again when there is more. */
static inline bool room_take(parsing_room self, size_t more_bytes, problem *why) {
    return !self.take || self.take(self.context, more_bytes) ||
           refuse(why, STATUS_DEFERRED, NULL, "Reading this has to wait for memory.");
}

static inline bool room_is_still_wanted(parsing_room self, problem *why) {
    return !runner_has_cancelled(self.runner) ||
           refuse(why, STATUS_UNAVAILABLE, NULL, "Reading this was cancelled.");
}

#endif
