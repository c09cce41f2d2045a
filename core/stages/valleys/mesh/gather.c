/* Finds each free node's receiver, and the catchment that drains through it. */
#include "core/stages/valleys/mesh/birth.h"
#include "core/stages/valleys/mesh/fours.h"

/* In a delta: the share of a river that a branch takes, the least flow of one in cubic metres a
 * second, the greatest height in metres and the last level at which they form. */
#define BRANCH_SHARE 0.12F
#define LEAST_BRANCH 25
#define DELTA_HEIGHT 12
enum { BRANCHING_LEVELS = 5 };

/* In a country's `delta`: where one begins. */
#define DELTA_EDGE 0.4F

/* A node branches off if its luck, of -1 to 1, beats the first times its level, less the second. */
#define BRANCH_LUCK_A_LEVEL 0.3F
#define BRANCH_LUCK 0.8F

/* The share by which a slope is left to chance, and what one down to a levee counts for. */
#define ROUTING_LUCK 0.2F
#define LEVEE_FAVOUR 0.05F

static bool is_levee(const node *each) {
    return each->order < DELTA_HEIGHT && each->inherited && each->depth == 0;
}

/* In a delta, a routed node may take water from a river that passes above it. */
static void branch_off(const valley_mesh *self, node *each) {
    const node *river = NULL;
    for (int way = 0; way < each->ways; way++) {
        const node *next = &self->pool[each->near[way]];
        if (is_levee(next) && next->order > each->order && next->flow > LEAST_BRANCH / BRANCH_SHARE)
            river = next;
    }
    if (river && river->index != each->receiver &&
        luck_part(each->key, 2) > BRANCH_LUCK_A_LEVEL * (float)each->level - BRANCH_LUCK) {
        each->source = river->index;
        each->branched = BRANCH_SHARE * river->flow;
    }
}

/* Towards four born neighbours: the square of each slope as water feels it, negative uphill. */
static inline float4 slopes_to(const node *from, const node *const to[4], const node *parent,
                               bool in_delta, float4 *falls) {
    const vectors4 links =
        vectors4_load((float4[]){offset_between(from, to[0]), offset_between(from, to[1]),
                                 offset_between(from, to[2]), offset_between(from, to[3])});
    const word4 keys = {(uint32_t)to[0]->key, (uint32_t)to[1]->key, (uint32_t)to[2]->key,
                        (uint32_t)to[3]->key};
    float4 favour = 1 + ROUTING_LUCK * 0x1p-31F *
                            __builtin_convertvector((int4)(keys ^ (uint32_t)from->key), float4);
    for (int i = 0; in_delta && i < 4; i++)
        favour[i] = is_levee(to[i]) ? LEVEE_FAVOUR : favour[i];
    *falls = from->order - (float4){to[0]->order, to[1]->order, to[2]->order, to[3]->order};
    float4 per_square = 1 / (links.x * links.x + links.y * links.y + links.z * links.z),
           across = vectors4_dot(links, parent->land.dip),
           felt = *falls * favour * (1 - parent->guided * across * across * per_square);
    return felt * max4(felt, -felt) * per_square;
}

/* With no neighbour below, a node keeps the receiver that it was born with. That leads to a parent
 * no higher, along the last level's tree, so there are no loops. */
static void route(valley_mesh *self, node *each) {
    const node *parent = &self->pool[each->parents[0]], *near[WAYS_MAX + 4];
    bool in_delta = parent->land.delta > DELTA_EDGE;
    const int ways = each->ways;
    unsigned inherited = 0, uphill = 0;
    for (int way = 0; way < ways; way++) {
        near[way] = born(self, mesh_near(self, each, way));
        inherited |= (unsigned)near[way]->inherited << way;
    }
    for (int spare = 0; spare < 4; spare++)
        near[ways + spare] = mesh_near(self, each, 0);
    float4 slopes[WAYS_MAX / 4], steepest = {0};
    for (int way = 0; way < ways; way += 4) {
        float4 falls;
        slopes[way / 4] = slopes_to(each, &near[way], parent, in_delta, &falls);
        steepest = max4(slopes[way / 4], steepest);
        uphill |= bits_of(falls <= 0) << way;
    }
    each->uphill = (uint16_t)(uphill & ~inherited & ((1U << ways) - 1));
    float most = max_f(max_f(steepest[0], steepest[1]), max_f(steepest[2], steepest[3]));
    unsigned best = 0;
    for (int way = 0; way < ways; way += 4)
        best |= bits_of(slopes[way / 4] == most) << way;
    if (most > 0)
        each->receiver = each->near[__builtin_ctz(best)];
    if (in_delta && each->level <= BRANCHING_LEVELS)
        branch_off(self, each);
    each->step = ROUTED;
}

void mesh_drain(valley_mesh *self, node *each) {
    if (each->step < ROUTED)
        route(self, each);
    each->area = cell_area(each->level);
    for (unsigned ways = each->uphill; ways; ways &= ways - 1) {
        node *next = mesh_near(self, each, __builtin_ctz(ways));
        if (next->step < ROUTED)
            route(self, next);
        if (next->receiver != each->index)
            continue;
        if (next->step == ROUTED)
            mesh_drain(self, next);
        each->area += next->area;
        each->branched += next->branched;
        if (next->area > self->pool[each->feeder].area)
            each->feeder = next->index;
    }
    each->step = GATHERED;
}
