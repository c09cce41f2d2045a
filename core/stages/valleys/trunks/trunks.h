/* Level 0 of the mesh, built once for a world: a shaken icosphere whose nodes lie on the floors of
 * the great valleys, each draining into a neighbour. */
#ifndef CORE_STAGES_VALLEYS_TRUNKS_TRUNKS_H
#define CORE_STAGES_VALLEYS_TRUNKS_TRUNKS_H

#include "core/stages/contracts/climate.h"
#include "core/stages/valleys/country/levels.h"

enum {
    TRUNK_GRID = 96,
    TRUNK_COUNT = 10 * TRUNK_GRID * TRUNK_GRID + 2,
    START_SIZE = 64,
    WAYS = 6,
    NO_WAY = WAYS
};

/* Metres over the sea or lake downstream. No river runs lower, but into it. */
#define LOWEST_LAND 0.5F

typedef struct trunk {
    float place[3];
    uint32_t near[WAYS]; /* counter-clockwise from outside */
    float height;  /* of the valley's floor or of still water; until it is drained, the layers' */
    float pass;    /* on a height map, its lowest ground nearby; otherwise NaN */
    float depth;   /* of still water; 0 on land */
    float drowned; /* as in a node */
    float area, flow; /* of the catchment: square metres, and cubic metres a second */
    uint8_t ways;     /* 5 or 6 */
    uint8_t outlet;   /* the way to the receiver; NO_WAY where water goes no further */
    bool sea, pan;
} trunk;

typedef struct trunk_net {
    trunk nodes[TRUNK_COUNT];
    country lands[TRUNK_COUNT];
    /* For each cell of a cube: a node in it, and whether land there lies below the sea's level. */
    uint32_t starts[6 * START_SIZE * START_SIZE];
    bool sunk[6 * START_SIZE * START_SIZE];
    uint32_t order[TRUNK_COUNT]; /* of the nodes that are not sea, each after its receiver */
    size_t land_count;
} trunk_net;

/* The cell of `starts` and `sunk`, on a nearly even cube. It compiles without branches. */
static inline int trunk_cell_at(vec3 direction) {
    float x = (float)direction.x, y = (float)direction.y, z = (float)direction.z,
          depth = max_f(fabsf(x), max_f(fabsf(y), fabsf(z)));
    bool by_x = fabsf(x) == depth, by_z = fabsf(z) == depth;
    float outward = by_x   ? x
                    : by_z ? z
                           : y,
          per_depth = 1 / depth, right = (by_x ? y : x) * per_depth,
          down = (by_x   ? z
                  : by_z ? y
                         : z) *
                 per_depth;
    float face = (by_x ? 0.0F : by_z ? 2.0F : 4.0F) + (outward < 0 ? 1.0F : 0.0F);
    const float half = 0.4999F * START_SIZE;
    int column = (int)(0.5F * START_SIZE + half * right * (1.25F - 0.25F * fabsf(right))),
        row = (int)(0.5F * START_SIZE + half * down * (1.25F - 0.25F * fabsf(down)));
    return ((int)face * START_SIZE + row) * START_SIZE + column;
}

static inline const trunk *trunk_receiver(const trunk_net *net, const trunk *node) {
    return node->outlet == NO_WAY ? NULL : &net->nodes[node->near[node->outlet]];
}

/* The receiver's number, of a node that has one. */
static inline uint32_t trunk_after(const trunk_net *net, uint32_t number) {
    return net->nodes[number].near[net->nodes[number].outlet];
}

/* Keeps the land round a node where the layers have deep sea. */
void trunks_mark_inland(trunk_net *self, uint32_t number);

/* Each step needs those above it. */
planet_status trunks_measure(trunk_net *self, const ground *land, const climate *air,
                             const stage_context *context);
planet_status trunks_drain(trunk_net *self, bool has_sea, float hollows);
planet_status trunks_grade(trunk_net *self, uint64_t seed);
void trunks_shape_mouths(trunk_net *self);

#endif
