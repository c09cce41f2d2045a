/* Finds which of many round patches may hold a point, however they crowd together. Space is halved
 * until few patches reach each part, or halving no longer tells them apart. */
#ifndef CORE_FOUNDATIONS_LOOKUP_CAP_TREE_H
#define CORE_FOUNDATIONS_LOOKUP_CAP_TREE_H

#include "core/foundations/lookup/cap_index.h"

typedef struct cap_box {
    double low[3], high[3];
} cap_box;

#define EMPTY_BOX ((cap_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

void cap_box_add(cap_box *self, const cap *patch);

static inline bool cap_box_meets(const cap_box *self, vec3 centre, double reach) {
    return centre.x + reach >= self->low[0] && centre.x - reach <= self->high[0] &&
           centre.y + reach >= self->low[1] && centre.y - reach <= self->high[1] &&
           centre.z + reach >= self->low[2] && centre.z - reach <= self->high[2];
}

/* Starts zeroed. */
typedef struct cap_tree {
    struct cap_node *nodes;
    uint32_t *items;
    size_t node_count, node_room, item_count, item_room;
} cap_tree;

/* Call cap_tree_release whatever this returns. */
planet_status cap_tree_build(cap_tree *self, const cap *caps, size_t count);
void cap_tree_release(cap_tree *self);
size_t cap_tree_bytes(const cap_tree *self);

/* False if all the lists are empty. */
bool cap_tree_find(const cap_tree *self, const direction_batch *points, cap_list *out);

#endif
