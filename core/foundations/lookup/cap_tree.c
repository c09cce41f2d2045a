#include "core/foundations/lookup/cap_tree.h"

#include <stdlib.h>

/* A cap that lies across a cut is listed on both sides, but no more than COPIES times
 * on average. */
enum { FEW = 6, COPIES = 12, DEPTH_MAX = 90, LEAF = 3 };

typedef struct cap_node {
    cap_box bounds; /* of what its caps cover of its part of space */
    double cut;
    int axis;              /* of the cut, or LEAF */
    uint32_t first, count; /* a leaf's items; else `first` is the lower of two nodes */
} cap_node;

static double along(vec3 point, int axis) {
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

void cap_box_add(cap_box *self, const cap *patch) {
    for (int axis = 0; axis < 3; axis++) {
        self->low[axis] = min_d(self->low[axis], along(patch->centre, axis) - patch->radius);
        self->high[axis] = max_d(self->high[axis], along(patch->centre, axis) + patch->radius);
    }
}

static void *grown(void *array, size_t *room, size_t needed, size_t size) {
    if (array && needed <= *room)
        return array;
    void *larger = realloc(array, (2 * needed + 1) * size);
    *room = larger ? 2 * needed + 1 : *room;
    return larger;
}

/* A node that has yet to be filled in. */
typedef struct branch {
    size_t node;
    cap_box space;
    uint32_t *members;
    size_t count, allowance; /* the latter of items, for all its leaves */
    int depth;
} branch;

static cap_node survey(const cap *caps, const branch *part) {
    cap_node node = {EMPTY_BOX, .axis = 0};
    cap_box *bounds = &node.bounds;
    for (size_t i = 0; i < part->count; i++)
        cap_box_add(bounds, &caps[part->members[i]]);
    for (int axis = 0; axis < 3; axis++) {
        bounds->low[axis] = max_d(bounds->low[axis], part->space.low[axis]);
        bounds->high[axis] = min_d(bounds->high[axis], part->space.high[axis]);
        if (bounds->high[axis] - bounds->low[axis] >
            bounds->high[node.axis] - bounds->low[node.axis])
            node.axis = axis;
    }
    node.cut = (bounds->low[node.axis] + bounds->high[node.axis]) / 2;
    return node;
}

static bool reaches(const cap *patch, const cap_node *node, int side) {
    double middle = along(patch->centre, node->axis);
    return side ? middle + patch->radius >= node->cut : middle - patch->radius <= node->cut;
}

static bool make_leaf(cap_tree *self, cap_node node, const branch *part) {
    uint32_t *items =
        grown(self->items, &self->item_room, self->item_count + part->count, sizeof *items);
    if (!items)
        return false;
    self->items = items;
    memcpy(items + self->item_count, part->members, part->count * sizeof *items);
    self->nodes[part->node] =
        (cap_node){node.bounds, 0, LEAF, (uint32_t)self->item_count, (uint32_t)part->count};
    self->item_count += part->count;
    return true;
}

static bool fill(cap_tree *self, const cap *caps, const branch *part) {
    cap_node node = survey(caps, part);
    size_t counts[2] = {0};
    for (size_t i = 0; i < 2 * part->count; i++)
        counts[i % 2] += reaches(&caps[part->members[i / 2]], &node, (int)(i % 2));
    size_t total = counts[0] + counts[1];
    if (part->count <= FEW || part->depth == DEPTH_MAX || total > part->allowance ||
        4 * total > 7 * part->count)
        return make_leaf(self, node, part);
    cap_node *nodes = grown(self->nodes, &self->node_room, self->node_count + 2, sizeof *nodes);
    if (!nodes)
        return false;
    self->nodes = nodes;
    node.first = (uint32_t)self->node_count;
    self->node_count += 2;
    nodes[part->node] = node;
    uint32_t *members = malloc(part->count * sizeof *members);
    bool filled = members;
    for (int side = 0; filled && side < 2; side++) {
        branch half = {node.first + (size_t)side,
                       node.bounds,
                       members,
                       0,
                       part->allowance * counts[side] / total,
                       part->depth + 1};
        (side ? half.space.low : half.space.high)[node.axis] = node.cut;
        for (size_t i = 0; i < part->count; i++)
            if (reaches(&caps[part->members[i]], &node, side))
                members[half.count++] = part->members[i];
        filled = fill(self, caps, &half);
    }
    free(members);
    return filled;
}

planet_status cap_tree_build(cap_tree *self, const cap *caps, size_t count) {
    const branch whole = {.space = {{-2, -2, -2}, {2, 2, 2}},
                          .members = malloc((count + 1) * sizeof(uint32_t)),
                          .count = count,
                          .allowance = COPIES * count};
    self->nodes = grown(NULL, &self->node_room, self->node_count = 1, sizeof *self->nodes);
    for (uint32_t i = 0; whole.members && i < count; i++)
        whole.members[i] = i;
    bool built = whole.members && self->nodes && fill(self, caps, &whole);
    free(whole.members);
    return built ? PLANET_OK : PLANET_NO_MEMORY;
}

void cap_tree_release(cap_tree *self) {
    free(self->nodes);
    free(self->items);
}

size_t cap_tree_bytes(const cap_tree *self) {
    return self->node_room * sizeof *self->nodes + self->item_room * sizeof *self->items;
}

bool cap_tree_find(const cap_tree *self, const direction_batch *points, cap_list *out) {
    bool any = false;
    for (size_t i = 0; i < points->count; i++) {
        const vec3 point = batch_get(points, i);
        const cap_node *node = self->nodes;
        if (cap_box_meets(&node->bounds, point, 0))
            while (node->axis != LEAF)
                node = &self->nodes[node->first + (along(point, node->axis) > node->cut)];
        bool inside = node->axis == LEAF && cap_box_meets(&node->bounds, point, 0);
        out[i] =
            inside ? (cap_list){self->items + node->first, self->items + node->first + node->count}
                   : (cap_list){self->items, self->items};
        any |= inside;
    }
    return any;
}
