#include "core/outputs/atlas/regions.h"

#include <stdlib.h>

/* While connecting, a label is one more than the node's parent, which is never after it. */
static uint32_t first_of(uint32_t *labels, uint32_t node) {
    while (labels[node] != node + 1)
        node = (labels[node] = labels[labels[node] - 1]) - 1;
    return node;
}

static void join(uint32_t *labels, uint32_t node, uint32_t other) {
    if (!labels[other] || labels[other] == labels[node])
        return;
    uint32_t a = first_of(labels, node), b = first_of(labels, other);
    labels[node] = labels[a] = labels[b] = (a < b ? a : b) + 1;
}

void regions_connect(regions *self, bool at_corners) {
    uint32_t *labels = self->labels;
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        labels[node] = !labels[node]                        ? 0
                       : node % COLUMNS && labels[node - 1] ? labels[node - 1]
                                                            : node + 1;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            uint32_t node = node_at(row, column);
            if (!labels[node])
                continue;
            if (column == 0)
                join(labels, node, node_at(row, -1));
            for (int step = -at_corners; row > 0 && step <= at_corners; step++)
                join(labels, node, node_at(row - 1, column + step));
        }
    self->count = 0;
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        if (labels[node])
            labels[node] = labels[node] == node + 1 ? ++self->count : labels[labels[node] - 1];
}

planet_status regions_drop_small(regions *self, const survey *ground, float least) {
    struct {
        float area;
        uint32_t label;
    } *tallies = calloc(self->count + 1, sizeof *tallies);
    if (!tallies)
        return PLANET_NO_MEMORY;
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        if (self->labels[node])
            tallies[self->labels[node]].area += node_area(ground, node);
    uint32_t kept = 0;
    for (uint32_t label = 1; label <= self->count; label++)
        tallies[label].label = tallies[label].area >= least ? ++kept : 0;
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        self->labels[node] = tallies[self->labels[node]].label;
    self->count = kept;
    free(tallies);
    return PLANET_OK;
}

/* By way of the same run of another row, `step` radians off. */
static void reach_from(regions *self, uint32_t first, uint32_t other, int count, float step) {
    const uint32_t *labels = self->labels + first, *others = self->labels + other;
    const float *restrict theirs = self->values + other;
    float *restrict depths = self->values + first;
    for (int i = 0; i < count; i++) {
        float through = theirs[i] + step;
        depths[i] = min_f(depths[i], labels[i] == others[i] ? through : step / 2);
    }
}

/* Once round the planet, and on for as long as that makes a difference. */
static void sweep_along(regions *self, int row, int way, float step) {
    const uint32_t *labels = self->labels + node_at(row, 0);
    float *depths = self->values + node_at(row, 0), last = depths[way > 0 ? COLUMNS - 1 : 0];
    uint32_t before = labels[way > 0 ? COLUMNS - 1 : 0];
    for (int lap = 0; lap < 2; lap++)
        for (int i = way > 0 ? 0 : COLUMNS - 1; i >= 0 && i < COLUMNS; i += way) {
            if (labels[i]) {
                float depth = labels[i] == before ? last + step : step / 2;
                if (lap && depth >= depths[i])
                    return;
                last = depths[i] = min_f(depths[i], depth);
            } else if (lap) {
                return;
            }
            before = labels[i];
        }
}

static void sweep_row(regions *self, const survey *ground, int row, int from_row) {
    const float down = (float)NODE_GAP, across = down * (float)ground->row_cosines[row];
    /* Far enough along the last row to be about as far sideways as down. */
    int reach = (int)min_f(down / max_f(across, 1e-9F) + 0.5F, 16);
    float sideways = (float)reach * across, aslant = sqrtf(down * down + sideways * sideways);
    const int shifts[] = {0, reach, COLUMNS - reach};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        int rest = COLUMNS - shifts[i];
        reach_from(self, node_at(row, 0), node_at(from_row, shifts[i]), rest, i ? aslant : down);
        reach_from(self, node_at(row, rest), node_at(from_row, 0), shifts[i], aslant);
    }
    sweep_along(self, row, 1, across);
    sweep_along(self, row, -1, across);
}

void regions_find_depths(regions *self, const survey *ground) {
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        self->values[node] = self->labels[node] ? (float)PI : 0;
    for (int row = 1; row < ROWS; row++)
        sweep_row(self, ground, row, row - 1);
    for (int row = ROWS - 2; row >= 0; row--)
        sweep_row(self, ground, row, row + 1);
}

uint32_t *regions_find_tops(const regions *self, const float *values) {
    uint32_t *tops = malloc((self->count + 1) * sizeof *tops);
    if (!tops)
        return NULL;
    memset(tops, 0xFF, (self->count + 1) * sizeof *tops);
    /* From the middle of the map, which is where a region with no edge is labelled. */
    for (uint32_t i = 0, node = node_at(ROWS / 2, COLUMNS / 2); i < NODE_COUNT; i++) {
        uint32_t *top = &tops[self->labels[node]];
        if (self->labels[node] && (*top == UINT32_MAX || values[node] > values[*top]))
            *top = node;
        node = node + 1 == NODE_COUNT ? 0 : node + 1;
    }
    return tops;
}
