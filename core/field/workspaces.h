/* Working memory for a stage, lent to one thread at a time. A thread usually gets back the one that
 * it had, still warm if it was last used for the same world. */
#ifndef CORE_FIELD_WORKSPACES_H
#define CORE_FIELD_WORKSPACES_H

#include <stdatomic.h>

#include "core/field/world.h"

enum { WORKSPACES_MAX = 64 };

/* Starts zeroed. Whoever has set a slot's `lent` has the rest of it. */
struct planet_scratch {
    struct workspace_slot {
        _Atomic(const void *) last_user;
        atomic_bool lent;
        void *memory;
        size_t bytes;
        world_name *open_for; /* holds a reference; may be NULL */
    } slots[WORKSPACES_MAX];
};

/* Sees that one is large enough for the world, so that borrowing can always wait for it and never
 * fails. */
planet_status workspaces_prepare(planet_scratch *self, const planet_world *world);
void workspaces_release(planet_scratch *self);

/* NULL if the world's water needs none. */
struct workspace_slot *workspace_borrow(planet_scratch *self, const planet_world *world);
void workspace_return(struct workspace_slot *slot);

#endif
