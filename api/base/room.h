/* Memory that a reader asks for as it learns what it needs. */
#ifndef API_BASE_ROOM_H
#define API_BASE_ROOM_H

#include "api/base/problem.h"

/* Zeroed, it has no limit. */
typedef struct parsing_room {
    bool (*take)(void *context, size_t more_bytes);
    void *context;
} parsing_room;

/* Refuses with STATUS_DEFERRED: the reading should start again when there is more. */
static inline bool room_take(parsing_room self, size_t more_bytes, problem *why) {
    return !self.take || self.take(self.context, more_bytes) ||
           refuse(why, STATUS_DEFERRED, NULL, "Reading this has to wait for memory.");
}

#endif
