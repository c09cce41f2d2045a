#include "server/service/shortcuts.h"

#include <string.h>
#include <xxhash.h>

enum { SLOTS = 64, TARGET_MAX = 159, KEY_MAX = 160 };

typedef struct slot {
    const route *route; /* NULL while it is empty */
    int edition;
    encoding accepted;
    size_t key_size;
    char target[TARGET_MAX + 1], key[KEY_MAX];
} slot;

static slot *slot_for(const char *target, size_t size, encoding accepted) {
    static _Thread_local slot slots[SLOTS];
    return &slots[(XXH3_64bits(target, size) + accepted) % SLOTS];
}

bool shortcut_find(const char *target, encoding accepted, shortcut *out) {
    slot *own = slot_for(target, strnlen(target, TARGET_MAX), accepted);
    *out = (shortcut){own->route, own->edition, {.data = own->key, .size = own->key_size}};
    return own->route && own->accepted == accepted && strcmp(own->target, target) == 0;
}

void shortcut_note(const char *target, encoding accepted, const shortcut *found) {
    size_t size = strlen(target);
    if (size > TARGET_MAX || found->key.size > KEY_MAX)
        return;
    slot *own = slot_for(target, size, accepted);
    own->route = found->route;
    own->edition = found->edition;
    own->accepted = accepted;
    own->key_size = found->key.size;
    memcpy(own->target, target, size + 1);
    memcpy(own->key, found->key.data, found->key.size);
}
