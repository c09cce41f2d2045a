/* Where rain goes: a jittered lattice over the planet, each node draining into a neighbour. It is
 * needed only while a world is built. Heights are normalised. */
#ifndef CORE_STAGES_WATERWAYS_DRAINAGE_H
#define CORE_STAGES_WATERWAYS_DRAINAGE_H

#include "core/stages/contracts/climate.h"
#include "core/stages/waterways/meander.h"

enum { DRAINAGE_SIZE = 128, DRAINAGE_NODES = 6 * DRAINAGE_SIZE * DRAINAGE_SIZE };

/* Radians between nodes. */
#define DRAINAGE_STEP ((float)(PI / 2 / DRAINAGE_SIZE))

#define NO_NODE UINT32_MAX

typedef struct drainage_node {
    float place[3];  /* in the meander's layout */
    float level;     /* of the valley floor; in the end, of the water */
    float spill;     /* that water here must rise to before it can reach the sea */
    float relief;    /* of the ground round about */
    float discharge; /* cubic metres a second: the node's own, and in the end its catchment's */
    uint32_t receiver;
    uint32_t lake; /* the lake's first node */
    bool sea, reached;
} drainage_node;

typedef struct drainage {
    drainage_node nodes[DRAINAGE_NODES];
    uint32_t order[DRAINAGE_NODES]; /* of the land nodes, each after its receiver */
    size_t land_count;
} drainage;

/* Each step needs those above it. */
planet_status drainage_measure(drainage *self, const ground *land, const climate *air,
                               const meander *bends, const stage_context *context);
planet_status drainage_flood(drainage *self);
planet_status drainage_choose_lakes(drainage *self, uint64_t seed);

/* Sums the discharge, and cuts through whatever would make a river climb. */
void drainage_grade(drainage *self);

static inline float node_distance(const drainage_node *a, const drainage_node *b) {
    return (float)vec_length(vec_sub(vec_load(a->place), vec_load(b->place)));
}

#endif
