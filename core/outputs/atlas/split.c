/* A watershed. Every node climbs to a top, and then the tops' regions are joined across their
 * saddles, highest first, unless the saddle is deep and both are large. */
#include <stdlib.h>

#include "core/outputs/atlas/regions.h"

typedef struct saddle {
    float value;
    uint32_t sides[2];
} saddle;

/* What is known of each region, from index 1. */
typedef struct tops {
    uint32_t *links;
    float *values, *areas;
} tops;

/* Each label becomes one more than the node that it climbs to next. */
static void point_uphill(regions *self) {
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            uint32_t node = node_at(row, column), best = node;
            if (!self->labels[node])
                continue;
            const uint32_t round[] = {node_at(max_i(row - 1, 0), column), node_at(row, column - 1),
                                      node_at(row, column + 1),
                                      node_at(min_i(row + 1, ROWS - 1), column)};
            for (size_t i = 0; i < COUNT_OF(round); i++) {
                float rise = self->values[round[i]] - self->values[best];
                if (self->labels[round[i]] && (rise > 0 || (rise == 0 && round[i] < best)))
                    best = round[i];
            }
            self->labels[node] = best + 1;
        }
}

/* Marks a label that is a region's number, and no longer a node's. */
#define NUMBERED (1U << 31)

static void number_by_tops(regions *self) {
    uint32_t *labels = self->labels;
    self->count = 0;
    for (uint32_t node = 0; node < NODE_COUNT; node++) {
        uint32_t top = node;
        if (!labels[node])
            continue;
        while (!(labels[top] & NUMBERED) && labels[top] != top + 1)
            top = labels[top] - 1;
        if (!(labels[top] & NUMBERED))
            labels[top] = NUMBERED | ++self->count;
        for (uint32_t at = node, next; at != top; at = next) {
            next = labels[at] - 1;
            labels[at] = labels[top];
        }
    }
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        labels[node] &= ~NUMBERED;
}

/* Keeps only the highest for each pair of regions, in an open table. */
static void note_saddle(const regions *self, uint32_t node, uint32_t other, saddle *table,
                        size_t slots) {
    uint32_t a = self->labels[node], b = self->labels[other];
    if (!b || a == b)
        return;
    const saddle found = {min_f(self->values[node], self->values[other]),
                          {a < b ? a : b, a < b ? b : a}};
    size_t slot = (found.sides[0] * (size_t)2654435761U + found.sides[1]) % slots;
    while (table[slot].sides[0] && memcmp(table[slot].sides, found.sides, sizeof found.sides) != 0)
        slot = slot + 1 == slots ? 0 : slot + 1;
    if (!table[slot].sides[0] || found.value > table[slot].value)
        table[slot] = found;
}

static int highest_first(const void *first, const void *second) {
    const saddle *a = first, *b = second;
    int side = a->sides[0] == b->sides[0];
    return a->value != b->value
               ? (a->value < b->value ? 1 : -1)
               : (a->sides[side] > b->sides[side]) - (a->sides[side] < b->sides[side]);
}

static size_t measure(const regions *self, const survey *ground, const tops *found, saddle *table,
                      size_t slots) {
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            uint32_t node = node_at(row, column), label = self->labels[node];
            if (!label)
                continue;
            found->links[label] = label;
            found->values[label] = max_f(found->values[label], self->values[node]);
            found->areas[label] += node_area(ground, node);
            note_saddle(self, node, node_at(row, column + 1), table, slots);
            note_saddle(self, node, node_at(min_i(row + 1, ROWS - 1), column), table, slots);
        }
    size_t count = 0;
    for (size_t slot = 0; slot < slots; slot++)
        if (table[slot].sides[0])
            table[count++] = table[slot];
    qsort(table, count, sizeof *table, highest_first);
    return count;
}

static void join_across(const tops *found, const saddle *saddles, size_t count, splitting rule) {
    for (const saddle *each = saddles; each < saddles + count; each++) {
        uint32_t a = root_of(found->links, each->sides[0]),
                 b = root_of(found->links, each->sides[1]);
        if (a == b ||
            (each->value < rule.saddle_share * min_f(found->values[a], found->values[b]) &&
             min_f(found->areas[a], found->areas[b]) >= rule.least_area))
            continue;
        found->links[b] = a;
        found->values[a] = max_f(found->values[a], found->values[b]);
        found->areas[a] += found->areas[b];
    }
}

planet_status regions_split(regions *self, const survey *ground, splitting rule) {
    point_uphill(self);
    number_by_tops(self);
    /* A map on a sphere has fewer than three borders for each region. */
    size_t room = self->count + 1, slots = 5 * room;
    const tops found = {calloc(room, sizeof(uint32_t)), calloc(room, sizeof(float)),
                        calloc(room, sizeof(float))};
    saddle *saddles = calloc(slots, sizeof *saddles);
    bool allocated = found.links && found.values && found.areas && saddles;
    if (allocated) {
        size_t count = measure(self, ground, &found, saddles, slots);
        join_across(&found, saddles, count, (splitting){rule.saddle_share, 0});
        join_across(&found, saddles, count, (splitting){INFINITY, rule.least_area});
        for (uint32_t node = 0; node < NODE_COUNT; node++)
            self->labels[node] = root_of(found.links, self->labels[node]);
    }
    free(found.links);
    free(found.values);
    free(found.areas);
    free(saddles);
    return allocated ? regions_drop_small(self, ground, rule.least_area) : PLANET_NO_MEMORY;
}
