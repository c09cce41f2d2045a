/* Decides which basins hold lakes, and gives every trunk node a height that falls to its end. */
#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/stages/valleys/country/rules.h"
#include "core/stages/valleys/trunks/trunks.h"

/* Basins of more nodes than this have been drained by their rivers. */
enum { LAKE_NODES_MAX = 40 };

/* The share of its depth to which a drained basin has silted up. */
#define SILTED 0.3F

/* Cubic metres a second that a lake needs for each of its nodes. */
#define LAKE_FLOW 30

/* Metres of relief: that of mountains, and what is added for a river's climb over a plain. */
#define MOUNTAIN_RELIEF 600
#define LEAST_CLIMB 15

typedef struct basin_note {
    float spill;    /* that water here must rise to before it can flow on */
    uint32_t first; /* the node next to the outlet of the basin that it lies in */
    uint32_t size;  /* of the basin that it is first in */
} basin_note;

static void find_basins(const trunk_net *net, basin_note *notes) {
    for (size_t i = 0; i < net->land_count; i++) {
        uint32_t number = net->order[i];
        const trunk *node = &net->nodes[number], *next = trunk_receiver(net, node);
        notes[number] = (basin_note){node->height, number, 0};
        if (!next || next->sea || node->height >= notes[next - net->nodes].spill)
            continue;
        const basin_note *below = &notes[next - net->nodes];
        notes[number] =
            (basin_note){below->spill, next->height < below->spill ? below->first : number, 0};
        notes[notes[number].first].size++;
    }
}

/* Ice and rain keep a basin full. */
static bool holds_lake(const trunk_net *net, const basin_note *notes, uint32_t first,
                       uint64_t seed) {
    const country *land = &net->lands[first];
    uint64_t random = seed_numbered(seed, first);
    return notes[first].size <= LAKE_NODES_MAX &&
           net->nodes[first].flow > LAKE_FLOW * (float)notes[first].size &&
           random_between(&random, 0, 1) < 0.12F + 0.5F * land->glacial;
}

/* From here `spill` is the level of the next lake or sea downstream. Nothing may cut below it. */
static void fill_basins(trunk_net *net, basin_note *notes, uint64_t seed) {
    for (size_t i = 0; i < net->land_count; i++) {
        uint32_t number = net->order[i];
        trunk *node = &net->nodes[number];
        basin_note *note = &notes[number];
        const trunk *next = trunk_receiver(net, node);
        if (!next)
            continue;
        float base = next->sea ? 0 : notes[next - net->nodes].spill;
        if (node->height < note->spill && holds_lake(net, notes, note->first, seed)) {
            const country *land = &net->lands[number];
            /* Between mountains, a lake is only as wide as its valley. */
            if (land->relief > MOUNTAIN_RELIEF)
                node->drowned = 2 * valley_floor_half_width(land, node->area);
            else
                node->depth = note->spill - node->height + 0.15F * land->relief;
            node->height = note->spill = note->first == number ? max_f(note->spill, base) : base;
            continue;
        }
        /* The greater a river, the less it can climb in one step. */
        float climb =
            (LEAST_CLIMB + net->lands[number].relief) * 12 * sqrtf(cell_area(0) / node->area);
        node->height = max_f(min_f(mix(node->height, note->spill, SILTED), next->height + climb),
                             base + LOWEST_LAND);
        note->spill = base;
    }
}

static void cut_through(trunk_net *net, const basin_note *notes) {
    for (size_t i = net->land_count; i-- > 0;) {
        const trunk *node = &net->nodes[net->order[i]];
        if (node->outlet == NO_WAY)
            continue;
        uint32_t next = node->near[node->outlet];
        if (!net->nodes[next].sea && net->nodes[next].depth == 0 && net->nodes[next].drowned == 0)
            net->nodes[next].height =
                min_f(net->nodes[next].height, mix(node->height, notes[next].spill, 0.03F));
    }
}

planet_status trunks_grade(trunk_net *self, uint64_t seed) {
    basin_note *notes = planet_alloc(TRUNK_COUNT * sizeof *notes);
    if (!notes)
        return PLANET_NO_MEMORY;
    find_basins(self, notes);
    fill_basins(self, notes, seed);
    cut_through(self, notes);
    free(notes);
    return PLANET_OK;
}
