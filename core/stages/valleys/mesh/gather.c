/* Finds each free node's receiver, and the catchment that drains through it. */
#include "core/stages/valleys/mesh/birth.h"

/* In a delta: the share of a river that a branch takes, the least flow of one in cubic metres a
 * second, the greatest height in metres and the last level at which they form. */
#define BRANCH_SHARE 0.12F
#define LEAST_BRANCH 25
#define DELTA_HEIGHT 12
enum { BRANCHING_LEVELS = 5 };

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
        luck_part(each->key, 2) > 0.3F * (float)each->level - 0.8F) {
        each->source = river->index;
        each->branched = BRANCH_SHARE * river->flow;
    }
}

/* With no neighbour below, a node keeps the receiver that it was born with. That leads to a parent
 * no higher, along the last level's tree, so there are no loops. */
static void route(valley_mesh *self, node *each) {
    const node *parent = &self->pool[each->parents[0]];
    bool in_delta = parent->land.delta > 0.4F;
    for (int way = 0; way < each->ways; way++)
        born(self, mesh_near(self, each, way));
    float steepest = 0;
    int receiver = each->receiver;
    /* Higher neighbours are measured too, which is quicker than guessing which they are. */
    for (int way = 0; way < each->ways; way++) {
        const node *next = mesh_near(self, each, way);
        float4 link = offset_between(each->place, next->place);
        float per_length = 1 / sqrtf(dot3(link, link)),
              across = dot3(parent->land.dip, link) * per_length;
        float slope =
            (each->order - next->order) * per_length * (1 - parent->guided * across * across) *
            (in_delta && is_levee(next) ? 0.05F : 1 + 0.2F * luck_part(each->key ^ next->key, 0));
        receiver ^= (receiver ^ next->index) & -(slope > steepest);
        steepest = max_f(steepest, slope);
    }
    each->receiver = (node_index)receiver;
    if (in_delta && each->level <= BRANCHING_LEVELS)
        branch_off(self, each);
    each->step = ROUTED;
}

void mesh_drain(valley_mesh *self, node *each) {
    if (each->step < ROUTED)
        route(self, each);
    each->area = cell_area(each->level);
    for (int way = 0; way < each->ways; way++) {
        node *next = mesh_near(self, each, way);
        /* Nothing lower can drain into it, which saves routing half of the neighbours. */
        int may_feed = (next->order >= each->order) & !next->inherited;
        if (may_feed & (next->step < ROUTED))
            route(self, next);
        if (!(may_feed & (next->receiver == each->index)))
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
