/* Working memory for a stage, lent to one thread at a time. A thread usually gets back the one that
 * it had, still warm. */
#ifndef CORE_FIELD_WORKSPACES_H
#define CORE_FIELD_WORKSPACES_H

#include <stdatomic.h>

#include "core/stages/contracts/water.h"

enum { WORKSPACES_MAX = 64 };

/* Starts zeroed. */
typedef struct workspaces {
    const water_stage *stage;
    const void *state;
    struct workspace_slot {
        _Atomic(const void *) last_user;
        atomic_bool lent;
        void *memory;
    } slots[WORKSPACES_MAX];
} workspaces;

/* Makes the first, so that borrowing can always wait for it and never fails. */
planet_status workspaces_init(workspaces *self, const water_stage *stage, const void *state);
void workspaces_release(workspaces *self);

struct workspace_slot *workspace_borrow(workspaces *self);
void workspace_return(struct workspace_slot *slot);

#endif
