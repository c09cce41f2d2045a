#include "core/field/workspaces.h"

#include <stdlib.h>

static bool fill(const workspaces *self, struct workspace_slot *slot) {
    if (!slot->memory && (slot->memory = malloc(self->stage->workspace_bytes)))
        self->stage->open(self->state, slot->memory);
    return slot->memory;
}

planet_status workspaces_init(workspaces *self, const water_stage *stage, const void *state) {
    self->stage = stage;
    self->state = state;
    return stage->workspace_bytes == 0 || fill(self, self->slots) ? PLANET_OK : PLANET_NO_MEMORY;
}

void workspaces_release(workspaces *self) {
    for (size_t i = 0; i < WORKSPACES_MAX; i++)
        free(self->slots[i].memory);
}

static bool take(const workspaces *self, struct workspace_slot *slot, const void *user) {
    if (atomic_exchange_explicit(&slot->lent, true, memory_order_acquire))
        return false;
    if (!fill(self, slot)) {
        workspace_return(slot);
        return false;
    }
    atomic_store_explicit(&slot->last_user, user, memory_order_relaxed);
    return true;
}

struct workspace_slot *workspace_borrow(workspaces *self) {
    static _Thread_local const char this_thread;
    if (self->stage->workspace_bytes == 0)
        return NULL;
    /* Its own, or else an unused one; after that, any. */
    for (bool choosy = true;; choosy = false)
        for (struct workspace_slot *slot = self->slots; slot < self->slots + WORKSPACES_MAX;
             slot++) {
            const void *user = atomic_load_explicit(&slot->last_user, memory_order_relaxed);
            if ((!choosy || !user || user == &this_thread) && take(self, slot, &this_thread))
                return slot;
        }
}

void workspace_return(struct workspace_slot *slot) {
    if (slot)
        atomic_store_explicit(&slot->lent, false, memory_order_release);
}
