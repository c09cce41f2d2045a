/* Each thread remembers the keys of a few targets that it found in the cache, so that a popular one
 * is not parsed again. Parsing is an eighth of the cost of a hit. */
#ifndef SERVER_SERVICE_SHORTCUTS_H
#define SERVER_SERVICE_SHORTCUTS_H

#include "api/compress/encoding.h"
#include "api/request/request.h"

typedef struct shortcut {
    const route *route;
    int edition;
    text key; /* borrowed until the thread's next shortcut_note */
} shortcut;

/* False if it is not remembered. */
bool shortcut_find(const char *target, encoding accepted, shortcut *out);

/* Long targets are passed over. */
void shortcut_note(const char *target, encoding accepted, const shortcut *found);

#endif
