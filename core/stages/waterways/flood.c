/* A priority flood from the sea: the lowest node reached so far claims its neighbours. */
#include <stdlib.h>

#include "core/foundations/lookup/heap.h"
#include "core/foundations/sphere/cube.h"
#include "core/stages/waterways/drainage.h"

/* A key is a level's bits and then the node, so ties have an order. */
static void frontier_push(heap *self, float level, uint32_t node) {
    uint32_t bits;
    memcpy(&bits, &level, sizeof bits);
    heap_push(self, (uint64_t)bits << 32 | node);
}

/* The four beside a node, then the diagonals that are the shorter in their squares: two rivers
 * could cross if both were allowed. */
static int find_neighbours(const drainage *self, uint32_t node, bool diagonals, uint32_t out[8]) {
    static const int steps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    const int size = DRAINAGE_SIZE, column = (int)node % size, row = (int)node / size % size;
    const drainage_node *here = &self->nodes[node];
    int count = 0;
    for (int way = 0; way < (diagonals ? 8 : 4); way++) {
        int right = steps[way][0], down = steps[way][1], below = down * size;
        bool inside =
            column + right >= 0 && column + right < size && row + down >= 0 && row + down < size;
        if (!inside && way < 4)
            out[count++] = (uint32_t)cube_cell_at(
                size, cube_direction(size, (planet_face)((int)node / (size * size)),
                                     column + 0.5 + 0.6 * right, row + 0.5 + 0.6 * down));
        else if (inside && (way < 4 || (!here[below + right].reached &&
                                        node_distance(here, &here[below + right]) <
                                            node_distance(&here[right], &here[below]))))
            out[count++] = (uint32_t)((int)node + below + right);
    }
    return count;
}

static void reach(drainage *self, heap *edge, uint32_t node, uint32_t receiver) {
    drainage_node *here = &self->nodes[node];
    here->reached = true;
    here->receiver = receiver;
    here->spill = max_f(here->level, self->nodes[receiver].spill);
    self->order[self->land_count++] = node;
    /* By the node's own level and not its spill, so that paths through a basin follow its floor. */
    frontier_push(edge, here->level, node);
}

planet_status drainage_flood(drainage *self) {
    heap *edge = heap_create(DRAINAGE_NODES);
    if (!edge)
        return PLANET_NO_MEMORY;
    self->land_count = 0;
    uint32_t near[8];
    for (uint32_t node = 0; node < DRAINAGE_NODES; node++) {
        drainage_node *here = &self->nodes[node];
        here->reached = here->sea;
        for (int i = 0, count = here->sea ? 0 : find_neighbours(self, node, false, near);
             i < count && !here->reached; i++)
            if (self->nodes[near[i]].sea)
                reach(self, edge, node, near[i]);
    }
    while (edge->count > 0) {
        uint32_t node = (uint32_t)heap_pop(edge);
        for (int i = 0, count = find_neighbours(self, node, true, near); i < count; i++)
            if (!self->nodes[near[i]].reached)
                reach(self, edge, near[i], node);
    }
    free(edge);
    return PLANET_OK;
}
