/* Finds the seas, and gives every other trunk node a receiver by a priority flood: the lowest node
 * reached so far claims its neighbours. Hollows in deserts start floods of their own, and keep
 * their water if it can all evaporate. */
#include <stdlib.h>

#include "core/foundations/base/run.h"
#include "core/foundations/lookup/heap.h"
#include "core/stages/valleys/trunks/trunks.h"

/* Water below sea level is a sea if it covers this many nodes: 130,000 square kilometres. */
enum { LEAST_SEA = 24 };

/* Each can follow a gulf two cells further. */
enum { GULF_PASSES = 5 };

/* Cubic metres a second that evaporate from a lake of one node. */
#define EVAPORATION 260.0F

/* Metres of runoff a year, under which a hollow may keep its water unless it is only frozen. */
#define DRY_RUNOFF 0.012F

/* Cubic metres a second that leave a sink dry, and the cells from the middle of its pan to the
 * edge. */
#define PAN_FLOW 8.0F
#define PAN_ACROSS 0.2F

/* Metres: a sink's least depth under all its neighbours, and a sea's. */
#define SINK_DEPTH 25
#define SHALLOWEST_SEA 1

/* No valley lies lower than this share of the lowest ground that a height map shows near it. */
#define MAPPED_FLOOR 0.55F

typedef struct flood {
    trunk_net *net;
    heap *front; /* keys are a height's bits, then the node */
    uint32_t dropped[TRUNK_COUNT];
    bool reached[TRUNK_COUNT], sink[TRUNK_COUNT], on_rim[TRUNK_COUNT];
} flood;

static void flood_push(flood *self, float height, uint32_t node) {
    uint32_t bits;
    memcpy(&bits, &height, sizeof bits);
    heap_push(self->front, (uint64_t)(bits >> 31 ? ~bits : bits | 1U << 31) << 32 | node);
}

static uint8_t trunk_way_to(const trunk *node, uint32_t neighbour) {
    int found = 0;
    for (int way = 1; way < WAYS; way++)
        found += way * ((node->near[way] == neighbour) & (way < node->ways));
    return (uint8_t)found;
}

/* Uses the order as a queue. */
static void find_seas(flood *self) {
    trunk_net *net = self->net;
    for (uint32_t seed = 0; seed < TRUNK_COUNT; seed++) {
        if (self->reached[seed] || net->nodes[seed].height >= 0)
            continue;
        size_t count = 1;
        net->order[0] = seed;
        self->reached[seed] = true;
        for (size_t i = 0; i < count; i++)
            for (int way = 0; way < net->nodes[net->order[i]].ways; way++) {
                uint32_t next = net->nodes[net->order[i]].near[way];
                if (self->reached[next] || net->nodes[next].height >= 0)
                    continue;
                self->reached[next] = true;
                net->nodes[next].outlet = trunk_way_to(&net->nodes[next], net->order[i]);
                net->order[count++] = next;
            }
        for (size_t i = 0; count >= LEAST_SEA && i < count; i++)
            net->nodes[net->order[i]].sea = true;
    }
}

static bool has_sea_within_two(const trunk_net *net, const trunk *node) {
    for (int way = 0; way < node->ways; way++) {
        const trunk *next = &net->nodes[node->near[way]];
        for (int onward = 0; onward < next->ways; onward++)
            if (net->nodes[next->near[onward]].sea)
                return true;
    }
    return false;
}

/* A map's gulfs can be narrower than a cell. Where it rains, ground that is under the sea's level
 * and near to it is taken for one. In a desert it is a dry hollow. */
static void find_gulfs(trunk_net *net) {
    for (int pass = 0; pass < GULF_PASSES; pass++)
        for (uint32_t number = 0; number < TRUNK_COUNT; number++) {
            trunk *node = &net->nodes[number];
            if (node->sea || !(node->pass < 0) || net->lands[number].runoff < 2 * DRY_RUNOFF ||
                !has_sea_within_two(net, node))
                continue;
            node->sea = true;
            node->outlet = NO_WAY;
        }
}

void trunks_mark_inland(trunk_net *self, uint32_t number) {
    self->lands[number].inland = 1;
    for (int way = 0; way < self->nodes[number].ways; way++) {
        const trunk *next = &self->nodes[self->nodes[number].near[way]];
        for (int onward = 0; onward < next->ways; onward++)
            self->sunk[trunk_cell_at(vec_load(self->nodes[next->near[onward]].place))] = true;
    }
}

static void set_floors(trunk_net *net, bool has_sea, float hollows) {
    memset(net->starts, 0, sizeof net->starts);
    memset(net->sunk, 0, sizeof net->sunk);
    for (uint32_t number = 0; number < TRUNK_COUNT; number++) {
        trunk *node = &net->nodes[number];
        country *land = &net->lands[number];
        net->starts[trunk_cell_at(vec_load(node->place))] = number;
        node->depth = node->sea ? max_f(-land->layers, SHALLOWEST_SEA) : 0;
        land->broad = land->layers - (has_sea ? clamp_f(0.8F * land->layers, 0, hollows) : hollows);
        node->height = node->sea ? 0 : land->broad - VALLEY_DEPTH * land->relief;
        if (!node->sea && node->pass > 0)
            node->height = max_f(node->height, MAPPED_FLOOR * node->pass);
        if (node->sea || !has_sea)
            continue;
        /* Low ground keeps its order, so that rivers still find its hollows. */
        node->height = max_f(node->height, LOWEST_LAND + 0.12F * max_f(land->layers, 0));
        if (land->layers < 0)
            trunks_mark_inland(net, number);
    }
}

/* Returns the lowest node if there is no sea, and else TRUNK_COUNT. */
static uint32_t choose_sinks(flood *self) {
    const trunk_net *net = self->net;
    uint32_t lowest = 0;
    bool any_sea = false;
    for (uint32_t number = 0; number < TRUNK_COUNT; number++) {
        const trunk *node = &net->nodes[number];
        bool sink = !node->sea && net->lands[number].runoff < DRY_RUNOFF &&
                    net->lands[number].glacial < 0.5F;
        for (int way = 0; sink && way < node->ways; way++)
            sink = node->height + SINK_DEPTH < net->nodes[node->near[way]].height;
        self->sink[number] = sink;
        any_sea |= node->sea;
        lowest = node->height < net->nodes[lowest].height ? number : lowest;
    }
    self->sink[lowest] |= !any_sea;
    return any_sea ? TRUNK_COUNT : lowest;
}

static void add_to_front(flood *self, uint32_t number) {
    const trunk *node = &self->net->nodes[number];
    /* By its own height and not its spill, so that paths through a basin follow its floor. */
    flood_push(self, isnan(node->pass) ? node->height : node->pass, number);
}

static void reach(flood *self, uint32_t number, uint8_t outlet) {
    trunk *node = &self->net->nodes[number];
    self->reached[number] = true;
    node->outlet = outlet;
    self->net->order[self->net->land_count++] = number;
    add_to_front(self, number);
}

static void start_at_coasts_and_sinks(flood *self) {
    trunk_net *net = self->net;
    net->land_count = 0;
    for (uint32_t number = 0; number < TRUNK_COUNT; number++) {
        const trunk *node = &net->nodes[number];
        uint8_t outlet = NO_WAY;
        for (uint8_t way = 0; !node->sea && way < node->ways; way++)
            if (net->nodes[node->near[way]].depth >
                (outlet == NO_WAY ? 0 : net->nodes[node->near[outlet]].depth))
                outlet = way;
        self->reached[number] = node->sea;
        if (outlet != NO_WAY || self->sink[number])
            reach(self, number, outlet);
    }
}

static void spread(flood *self) {
    trunk_net *net = self->net;
    while (self->front->count > 0) {
        uint32_t number = (uint32_t)heap_pop(self->front);
        const trunk *node = &net->nodes[number];
        for (int way = 0; way < node->ways; way++)
            if (!self->reached[node->near[way]])
                reach(self, node->near[way], trunk_way_to(&net->nodes[node->near[way]], number));
    }
}

static void gather_water(trunk_net *net) {
    for (const uint32_t *each = net->order; each < net->order + net->land_count; each++) {
        net->nodes[*each].area = cell_area(0);
        net->nodes[*each].flow = net->lands[*each].runoff * (cell_area(0) / SECONDS_A_YEAR);
    }
    for (size_t i = net->land_count; i-- > 0;) {
        const trunk *node = &net->nodes[net->order[i]];
        if (node->outlet == NO_WAY || net->nodes[node->near[node->outlet]].sea)
            continue;
        net->nodes[node->near[node->outlet]].area += node->area;
        net->nodes[node->near[node->outlet]].flow += node->flow;
    }
}

/* Forgets the basins of sinks that overflow, so that they are flooded from their rims. Says whether
 * there were any. */
static bool drop_overflowing_sinks(flood *self, uint32_t kept) {
    trunk_net *net = self->net;
    size_t count = 0, dropped = 0;
    for (size_t i = 0; i < net->land_count; i++) {
        uint32_t number = net->order[i];
        const trunk *node = &net->nodes[number];
        self->reached[number] = node->outlet == NO_WAY ? number == kept || node->flow <= EVAPORATION
                                                       : self->reached[node->near[node->outlet]];
        if (self->reached[number])
            net->order[count++] = number;
        else
            self->dropped[dropped++] = number;
    }
    net->land_count = count;
    memset(self->on_rim, 0, sizeof self->on_rim);
    for (size_t i = 0; i < dropped; i++)
        for (int way = 0; way < net->nodes[self->dropped[i]].ways; way++) {
            uint32_t next = net->nodes[self->dropped[i]].near[way];
            if (self->reached[next] && !self->on_rim[next])
                add_to_front(self, next);
            self->on_rim[next] = true;
        }
    return dropped > 0;
}

/* The mean height of the ground round a node, over it. */
static float rim_height(const trunk_net *net, const trunk *node) {
    float sum = 0;
    for (int way = 0; way < node->ways; way++)
        sum += net->nodes[node->near[way]].height - node->height +
               0.3F * net->lands[node->near[way]].relief;
    return sum / (float)node->ways;
}

/* A sink's lake is as wide as evaporation needs, in the middle of a salt flat. */
static void fill_sinks(const flood *self) {
    trunk_net *net = self->net;
    for (size_t i = 0; i < net->land_count; i++) {
        trunk *node = &net->nodes[net->order[i]];
        if (node->outlet != NO_WAY)
            continue;
        country *land = &net->lands[net->order[i]];
        node->pan = node->flow < PAN_FLOW;
        float across = node->pan ? PAN_ACROSS : min_f(0.6F * sqrtf(node->flow / EVAPORATION), 0.8F);
        node->depth = rim_height(net, node) * across / (1 - across);
        land->salt = smoothstep(DRY_RUNOFF, 0.5F * DRY_RUNOFF, land->runoff) *
                     saturate(1 - 3 * land->glacial);
        land->bench = -2;
    }
}

planet_status trunks_drain(trunk_net *self, bool has_sea, float hollows) {
    flood *job = calloc(1, sizeof *job);
    heap *front = heap_create(TRUNK_COUNT);
    if (!job || !front) {
        free(front);
        free(job);
        return PLANET_NO_MEMORY;
    }
    job->net = self;
    job->front = front;
    if (has_sea)
        find_seas(job);
    if (has_sea && !isnan(self->nodes->pass))
        find_gulfs(self);
    set_floors(self, has_sea, hollows);
    uint32_t kept = choose_sinks(job);
    start_at_coasts_and_sinks(job);
    do {
        spread(job);
        gather_water(self);
    } while (!run_is_cancelled() && drop_overflowing_sinks(job, kept));
    fill_sinks(job);
    free(front);
    free(job);
    return run_status();
}
