#include "core/field/workspaces.h"

#include <stdlib.h>

static size_t bytes_for(const planet_world *world) {
    return world->water ? world->edition->water->workspace_bytes : 0;
}

planet_scratch *planet_scratch_create(void) {
    return calloc(1, sizeof(planet_scratch));
}

void workspaces_release(planet_scratch *self) {
    for (size_t i = 0; i < WORKSPACES_MAX; i++) {
        free(self->slots[i].memory);
        world_name_release(self->slots[i].open_for);
    }
}

void planet_scratch_free(planet_scratch *scratch) {
    if (scratch)
        workspaces_release(scratch);
    free(scratch);
}

static bool fit(struct workspace_slot *slot, const planet_world *world) {
    if (slot->bytes < bytes_for(world)) {
        void *larger = planet_alloc(bytes_for(world));
        if (!larger)
            return false;
        free(slot->memory);
        slot->memory = larger;
        slot->bytes = bytes_for(world);
    }
    if (slot->open_for != world->name) {
        world_name_release(slot->open_for);
        slot->open_for = world->name;
        atomic_fetch_add(&world->name->references, 1);
        world->edition->water->open(world->water, slot->memory);
    }
    return true;
}

/* The thread's own, else the first that is free: so there are only as many as are used at once.
 * NULL if `may_fail` and memory is short. */
static struct workspace_slot *take(planet_scratch *self, const planet_world *world, bool may_fail) {
    static _Thread_local const char this_thread;
    for (bool choosy = true;; choosy = false)
        for (struct workspace_slot *slot = self->slots; slot < self->slots + WORKSPACES_MAX;
             slot++) {
            const void *user = atomic_load_explicit(&slot->last_user, memory_order_relaxed);
            if ((choosy && user != &this_thread) ||
                atomic_exchange_explicit(&slot->lent, true, memory_order_acquire))
                continue;
            if (fit(slot, world)) {
                atomic_store_explicit(&slot->last_user, &this_thread, memory_order_relaxed);
                return slot;
            }
            workspace_return(slot);
            if (may_fail)
                return NULL;
        }
}

planet_status workspaces_prepare(planet_scratch *self, const planet_world *world) {
    if (bytes_for(world) == 0)
        return PLANET_OK;
    struct workspace_slot *slot = take(self, world, true);
    workspace_return(slot);
    return slot ? PLANET_OK : PLANET_NO_MEMORY;
}

struct workspace_slot *workspace_borrow(planet_scratch *self, const planet_world *world) {
    return bytes_for(world) ? take(self, world, false) : NULL;
}

void workspace_return(struct workspace_slot *slot) {
    if (slot)
        atomic_store_explicit(&slot->lent, false, memory_order_release);
}
