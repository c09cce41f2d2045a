/* Turns the drainage lattice into stretches of river and lake. */
#include "core/stages/waterways/stretches.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/stages/waterways/drainage.h"

/* Cubic metres a second. Less is a stream, too small for the lattice to place. */
#define LEAST_RIVER 70.0F

enum { RIVER_STRETCHES_MAX = 50000 };

typedef struct network {
    drainage net;
    uint32_t feeder[DRAINAGE_NODES]; /* the largest river into each node */
    uint32_t river_of[DRAINAGE_NODES];
    uint64_t mouths[DRAINAGE_NODES]; /* a discharge's bits, then a river's last node */
    uint64_t seed;
} network;

/* Width goes as the root of discharge: the Amazon's 200,000 gives 7 km. */
static float half_width(float discharge) {
    return 1.2e-6F * sqrtf(discharge);
}

static stretch stretch_between(const drainage_node *from, const drainage_node *to) {
    vec3 start = vec_load(from->place), way = vec_sub(vec_load(to->place), start);
    way = from == to ? vec_scale(vec_east(start), 1e-4) : way;
    stretch made = {.length = (float)vec_length(way), .levels = {from->level, to->level}};
    vec_store(made.start, start);
    vec_store(made.along, vec_unit(way));
    vec_store(made.across, vec_unit(vec_cross(start, way)));
    return made;
}

static void set_bound(stretch *part, float margin, float half_widths) {
    vec3 middle =
        vec_unit(vec_step(vec_load(part->start), vec_load(part->along), part->length / 2));
    float reach = margin + half_widths * max_f(part->half_widths[0], part->half_widths[1]);
    part->bound = (float4){(float)middle.x, (float)middle.y, (float)middle.z,
                           part->length / 2 + reach + 1e-5F};
}

static void add_lakes(waterways *self, const network *built) {
    const drainage_node *nodes = built->net.nodes;
    for (size_t i = 0; i < built->net.land_count; i++) {
        const drainage_node *node = &nodes[built->net.order[i]], *next = &nodes[node->receiver];
        if (node->lake == NO_NODE)
            continue;
        next = next->lake == node->lake ? next : node;
        stretch *part = &self->stretches[self->stretch_count++];
        *part = stretch_between(node, next);
        part->valley = nodes[node->lake].relief;
        for (int end = 0; end < 2; end++) {
            uint64_t random = seed_numbered(built->seed, (uint64_t)((end ? next : node) - nodes));
            part->half_widths[end] = DRAINAGE_STEP * (float)random_between(&random, 0.35, 1);
        }
        set_bound(part, 0, LAKE_REACH);
    }
    self->lake_stretches = self->stretch_count;
}

static void add_stretch(waterways *self, network *built, uint32_t from) {
    const drainage_node *node = &built->net.nodes[from], *next = &built->net.nodes[node->receiver];
    bool carries_on = !next->sea && built->feeder[node->receiver] == from;
    stretch *part = &self->stretches[self->stretch_count++];
    *part = stretch_between(node, next);
    float width = half_width(node->discharge);
    part->half_widths[0] = built->feeder[from] == NO_NODE ? 0.2F * width : width;
    part->half_widths[1] = next->sea    ? 2.2F * width
                           : carries_on ? half_width(next->discharge)
                                        : width;
    part->valley = DRAINAGE_STEP * min_f(0.36F + 0.03F * sqrtf(sqrtf(node->discharge)), 0.8F);
    part->loops = max_f(1 / (26 * width), 2.2F / DRAINAGE_STEP);
    part->phase = (float)random_between(&built->seed, 0, 8);
    set_bound(part, part->valley, FLOOD_PLAIN);
    if (node->lake != NO_NODE && node->lake == next->lake)
        part->bound[3] = 0;
}

static int falling(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first < second) - (first > second);
}

/* A planet of wet land keeps only its larger rivers, which bounds the world's size. */
static float least_river(const drainage *net) {
    for (int step = 0;; step++) {
        float least = LEAST_RIVER * (float)(1 + step * step);
        size_t count = 0;
        for (size_t i = 0; i < net->land_count; i++)
            count += net->nodes[net->order[i]].discharge >= least;
        if (count <= RIVER_STRETCHES_MAX)
            return least;
    }
}

/* A river is a chain of largest feeders. Returns how many stretches there will be. */
static size_t find_mouths(network *built, size_t *rivers) {
    const drainage_node *nodes = built->net.nodes;
    memset(built->feeder, 0xFF, sizeof built->feeder);
    size_t stretches = 0;
    float least = least_river(&built->net);
    for (size_t i = 0; i < built->net.land_count; i++) {
        uint32_t node = built->net.order[i], *feeder = &built->feeder[nodes[node].receiver];
        stretches += (size_t)(nodes[node].lake != NO_NODE) + (nodes[node].discharge >= least);
        if (nodes[node].discharge >= (*feeder == NO_NODE ? least : nodes[*feeder].discharge))
            *feeder = node;
    }
    for (size_t i = 0; i < built->net.land_count; i++) {
        uint32_t node = built->net.order[i], next = nodes[node].receiver, bits;
        memcpy(&bits, &nodes[node].discharge, sizeof bits);
        if (nodes[node].discharge >= least && (nodes[next].sea || built->feeder[next] != node))
            built->mouths[(*rivers)++] = (uint64_t)bits << 32 | node;
    }
    qsort(built->mouths, *rivers, sizeof *built->mouths, falling);
    return stretches;
}

/* Draws each node of a river towards those before and after it. */
static void ease_corners(network *built) {
    drainage_node *nodes = built->net.nodes;
    for (size_t i = 0; i < built->net.land_count; i++) {
        drainage_node *node = &nodes[built->net.order[i]];
        uint32_t feeder = built->feeder[built->net.order[i]];
        if (feeder == NO_NODE || node->lake != NO_NODE)
            continue;
        vec3 ends = vec_add(vec_load(nodes[feeder].place), vec_load(nodes[node->receiver].place));
        vec_store(node->place, vec_unit(vec_step(vec_load(node->place), ends, 0.33)));
    }
}

static void add_river(waterways *self, network *built, uint32_t number) {
    const drainage_node *nodes = built->net.nodes;
    uint32_t last = (uint32_t)built->mouths[number], end = nodes[last].receiver, node = last;
    river_course *made = &self->rivers[number];
    *made = (river_course){.first = (uint32_t)self->stretch_count,
                           .joins = nodes[end].sea ? number : built->river_of[end],
                           .mouth = nodes[end].sea               ? PLANET_MOUTH_SEA
                                    : nodes[end].lake != NO_NODE ? PLANET_MOUTH_LAKE
                                                                 : PLANET_MOUTH_RIVER,
                           .discharge = nodes[last].discharge};
    while (built->feeder[node] != NO_NODE)
        node = built->feeder[node];
    for (; node != end; node = nodes[node].receiver, made->count++) {
        built->river_of[node] = number;
        add_stretch(self, built, node);
    }
}

static planet_status index_stretches(waterways *self, const stage_context *context) {
    cap *caps = planet_alloc((self->stretch_count + 1) * sizeof *caps);
    if (!caps)
        return PLANET_NO_MEMORY;
    for (size_t i = 0; i < self->stretch_count; i++) {
        float4 bound = self->stretches[i].bound;
        caps[i] = (cap){vec_unit((vec3){bound[0], bound[1], bound[2]}), bound[3] + MEANDER_REACH};
    }
    planet_status status = cap_index_build(&self->index, DRAINAGE_SIZE, caps, self->stretch_count,
                                           context->kernel, context->runner);
    free(caps);
    return status;
}

static planet_status lay_out(waterways *self, network *built) {
    size_t stretches = find_mouths(built, &self->river_count);
    self->stretches = planet_alloc((stretches + 1) * sizeof *self->stretches);
    self->rivers = planet_alloc((self->river_count + 1) * sizeof *self->rivers);
    if (!self->stretches || !self->rivers)
        return PLANET_NO_MEMORY;
    ease_corners(built);
    add_lakes(self, built);
    for (uint32_t number = 0; number < self->river_count; number++)
        add_river(self, built, number);
    return PLANET_OK;
}

planet_status waterways_lay_out(waterways *self, const climate *air, const stage_context *context) {
    network *built = planet_alloc(sizeof *built);
    if (!built)
        return PLANET_NO_MEMORY;
    built->seed = seed_named(context->seed, "stretches");
    meander_init(&self->bends, context->seed, context->kernel);
    planet_status status = drainage_measure(&built->net, self->land, air, &self->bends, context);
    if (status == PLANET_OK)
        status = drainage_flood(&built->net);
    if (status == PLANET_OK)
        status = drainage_choose_lakes(&built->net, seed_named(context->seed, "lakes"));
    if (status == PLANET_OK) {
        drainage_grade(&built->net);
        status = lay_out(self, built);
    }
    free(built);
    return status == PLANET_OK ? index_stretches(self, context) : status;
}
