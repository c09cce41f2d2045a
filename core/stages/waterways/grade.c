/* Decides which basins hold lakes, and gives every other node a level that falls to the sea. */
#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/stages/waterways/drainage.h"

/* Basins of more nodes than this have been drained by their rivers. */
enum { LAKE_NODES_MAX = 22, BASINS_MAX = 4096, LAKE_NODES_IN_ALL = 1500 };

typedef struct basin {
    uint32_t count, nodes[LAKE_NODES_MAX];
} basin;

static bool is_near_a_lake(const drainage *self, const drainage_node *node,
                           const uint32_t *lake_nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (vec_dot(vec_load(node->place), vec_load(self->nodes[lake_nodes[i]].place)) >
            1 - 7 * DRAINAGE_STEP * DRAINAGE_STEP)
            return true;
    return false;
}

/* Shores are shaped one lake at a time, so lakes keep apart, and clear of the sea. */
static bool can_hold_lake(const drainage *self, const basin *hollow, const uint32_t *lake_nodes,
                          size_t count) {
    const drainage_node *first = &self->nodes[hollow->nodes[0]],
                        *outlet = &self->nodes[first->receiver];
    bool can = hollow->count <= LAKE_NODES_MAX && count + hollow->count <= LAKE_NODES_IN_ALL &&
               first->spill > 0.004F && !self->nodes[outlet->receiver].sea;
    for (size_t i = 0; can && i < hollow->count; i++)
        can = !is_near_a_lake(self, &self->nodes[hollow->nodes[i]], lake_nodes, count);
    return can;
}

static size_t find_basins(drainage *self, basin *basins) {
    size_t count = 0;
    for (size_t i = 0; i < self->land_count; i++) {
        drainage_node *node = &self->nodes[self->order[i]];
        if (node->level >= node->spill)
            continue;
        node->lake = self->nodes[node->receiver].lake;
        if (node->lake == NO_NODE && count < BASINS_MAX) {
            basins[count].count = 0;
            node->lake = (uint32_t)count++;
        }
        if (node->lake != NO_NODE && basins[node->lake].count++ < LAKE_NODES_MAX)
            basins[node->lake].nodes[basins[node->lake].count - 1] = self->order[i];
    }
    for (size_t i = 0; i < self->land_count; i++)
        self->nodes[self->order[i]].lake = NO_NODE;
    return count;
}

planet_status drainage_choose_lakes(drainage *self, uint64_t seed) {
    basin *basins = planet_alloc(BASINS_MAX * sizeof *basins);
    if (!basins)
        return PLANET_NO_MEMORY;
    uint32_t lake_nodes[LAKE_NODES_IN_ALL];
    size_t count = 0;
    for (const basin *each = basins, *end = basins + find_basins(self, basins); each < end;
         each++) {
        /* The more rain, the likelier a basin is to stay full. */
        bool full =
            random_between(&seed, 4, 110) < min_f(self->nodes[each->nodes[0]].discharge, 70);
        if (!full || !can_hold_lake(self, each, lake_nodes, count))
            continue;
        for (size_t i = 0; i < each->count; i++)
            self->nodes[lake_nodes[count++] = each->nodes[i]].lake = each->nodes[0];
    }
    free(basins);
    return PLANET_OK;
}

void drainage_grade(drainage *self) {
    /* From here `spill` is the level of the lake or sea next downstream, which nothing may cut
     * below. A river reaches that level one node early, and ends in an estuary. */
    for (size_t i = 0; i < self->land_count; i++) {
        drainage_node *node = &self->nodes[self->order[i]];
        const drainage_node *next = &self->nodes[node->receiver];
        node->spill = node->lake == NO_NODE ? next->spill : node->spill;
        bool still = node->lake != NO_NODE || next->lake != NO_NODE || next->sea;
        node->level = still ? node->spill : max_f(node->level, node->spill);
    }
    for (size_t i = self->land_count; i-- > 0;) {
        const drainage_node *node = &self->nodes[self->order[i]];
        drainage_node *next = &self->nodes[node->receiver];
        next->discharge += node->discharge;
        next->level = min_f(next->level, mix(node->level, next->spill, 0.015F));
    }
}
