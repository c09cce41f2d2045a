/* The great rivers: listed from the trunks once for a world, and traced through the mesh. */
#include "core/stages/valleys/trace.h"

#include <stdlib.h>

#include "core/stages/valleys/mesh/channel.h"
#include "core/stages/valleys/state.h"

/* Cubic metres a second. A river starts at the first trunk node that carries this much. */
#define LEAST_RIVER 70.0F

/* Points are this level's nodes, 20 km apart. */
enum { TRACED_LEVEL = 2 };

#define NONE UINT32_MAX

static bool carries_river(const valley_model *model, const trunk *each) {
    return each->flow >= LEAST_RIVER && each->outlet != NO_WAY &&
           !is_sea_water(model, each->height, each->depth + each->drowned);
}

/* Sets each node's greatest feeder, and counts the rivers. */
static size_t find_feeders(const valley_model *model, uint32_t *feeders) {
    const trunk_net *net = model->net;
    size_t count = 0;
    memset(feeders, 0xFF, TRUNK_COUNT * sizeof *feeders);
    for (const uint32_t *each = net->order; each < net->order + net->land_count; each++) {
        if (!carries_river(model, &net->nodes[*each]))
            continue;
        count++;
        uint32_t next = trunk_after(net, *each), *feeder = &feeders[next];
        if (!carries_river(model, &net->nodes[next]))
            continue;
        count -= *feeder == NONE;
        if (*feeder == NONE || net->nodes[*each].flow > net->nodes[*feeder].flow)
            *feeder = *each;
    }
    return count;
}

static planet_river_mouth mouth_at(const valley_model *model, const trunk *end) {
    return is_sea_water(model, end->height, end->depth + end->drowned) ? PLANET_MOUTH_SEA
           : end->outlet == NO_WAY                                     ? PLANET_MOUTH_SINK
           : end->depth > 0                                            ? PLANET_MOUTH_LAKE
                                                                       : PLANET_MOUTH_RIVER;
}

static void find_rivers(river_list *self, const valley_model *model, const uint32_t *feeders) {
    const trunk_net *net = model->net;
    for (uint32_t rank = 0; rank < net->land_count; rank++) {
        uint32_t last = net->order[rank];
        if (!carries_river(model, &net->nodes[last]) || feeders[trunk_after(net, last)] == last)
            continue;
        trunk_river *river = &self->rivers[self->count++];
        *river = (trunk_river){.head = last,
                               .last = last,
                               .length = 1,
                               .rank = rank,
                               .discharge = net->nodes[last].flow,
                               .mouth = mouth_at(model, trunk_receiver(net, &net->nodes[last]))};
        for (; feeders[river->head] != NONE; river->length++)
            river->head = feeders[river->head];
    }
}

/* Where no rain adds to a river, it may carry no more than one that joins it. */
static int greatest_first(const void *first, const void *second) {
    const trunk_river *a = first, *b = second;
    return a->discharge != b->discharge ? (a->discharge < b->discharge ? 1 : -1)
                                        : (a->rank > b->rank) - (a->rank < b->rank);
}

static void join_rivers(river_list *self, const trunk_net *net, uint32_t *owners) {
    memset(owners, 0xFF, TRUNK_COUNT * sizeof *owners);
    for (uint32_t number = 0; number < self->count; number++) {
        trunk_river *river = &self->rivers[number];
        uint32_t at = river->head;
        for (uint32_t i = 0; i < river->length; i++, at = trunk_after(net, at))
            owners[at] = number;
        river->joins = owners[at];
    }
}

planet_status rivers_list(river_list *self, const valley_model *model) {
    uint32_t *notes = malloc(TRUNK_COUNT * sizeof *notes);
    if (!notes)
        return PLANET_NO_MEMORY;
    self->rivers = malloc((find_feeders(model, notes) + 1) * sizeof *self->rivers);
    if (self->rivers) {
        find_rivers(self, model, notes);
        qsort(self->rivers, self->count, sizeof *self->rivers, greatest_first);
        join_rivers(self, model->net, notes);
    }
    free(notes);
    return self->rivers ? PLANET_OK : PLANET_NO_MEMORY;
}

size_t valleys_river_room(const void *state, size_t number) {
    return ((size_t)((const valleys *)state)->rivers.rivers[number].length << TRACED_LEVEL) + 1;
}

typedef struct tracing {
    const trunk_river *course;
    body_scale scale;
    planet_river_point *points;
    planet_river found;
    vec3 next;    /* the place of the node to go on from */
    uint64_t end; /* the key of the one to stop at */
} tracing;

static bool ends_river(node_water water) {
    return water == IN_SEA || water == IN_SINK;
}

/* Halves the edge from a river's last node until it is as short as the river is wide. */
static node *past_shore(valley_mesh *mesh, node *last) {
    while (last->level < FINEST_LEVEL &&
           cell_metres(last->level) > channel_half_width(last->flow)) {
        last = graded(mesh, mesh_child(mesh, last));
        node *middle = mesh_receiver(mesh, last);
        last = ends_river(water_at(mesh, middle)) ? last : middle;
    }
    return mesh_receiver(mesh, last);
}

static node *traced_node(valley_mesh *mesh, uint32_t trunk_number) {
    node *found = graded(mesh, mesh_trunk(mesh, trunk_number));
    while (found->level < TRACED_LEVEL)
        found = graded(mesh, mesh_child(mesh, found));
    return found;
}

static bool trace_edge(valley_mesh *mesh, void *data, size_t number) {
    tracing *self = data;
    node *from = number ? mesh_node_at(mesh, self->next, TRACED_LEVEL)
                        : traced_node(mesh, self->course->head);
    if (number == 0) {
        self->points[0] =
            river_point(self->scale, settled_place(mesh, from, channel_half_width(from->flow)),
                        from->height, from->flow);
        self->end = traced_node(mesh, trunk_after(mesh->model->net, self->course->last))->key;
    }
    node *to = mesh_receiver(mesh, from);
    node_water water = water_at(mesh, to);
    to = ends_river(water) ? past_shore(mesh, from) : to;
    /* At its mouth it has its own width, and not that of the river that it joins. */
    self->points[number + 1] = river_point(
        self->scale, settled_place(mesh, to, to->depth > 0 ? 0 : channel_half_width(to->flow)),
        to->height, ends_river(water) ? from->flow : min_f(to->flow, self->course->discharge));
    self->found.point_count = number + 2;
    self->next = to->place;
    return !ends_river(water) && to->key != self->end;
}

planet_river valleys_river_trace(const water_use *use, size_t number, planet_river_point *out) {
    const trunk_river *course = &((const valleys *)use->state)->rivers.rivers[number];
    tracing self = {course, use->scale, out,
                    .found = {course->discharge, course->mouth,
                              course->joins == NONE ? PLANET_JOINS_NONE : course->joins, 0}};
    mesh_take_steps(valleys_mesh(use), valleys_river_room(use->state, number) - 1, trace_edge,
                    &self);
    return self.found;
}
