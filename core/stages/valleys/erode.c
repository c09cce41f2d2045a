/* Routes, gathers and grades the nodes that are not yet fixed. */
#include "core/stages/valleys/birth.h"

/* A stream is fixed once it drains this many cells. */
#define FIXING_CELLS 7.5F

/* How far a node moves from its smooth height to its graded one. */
#define GRADING 0.8F

/* The mean height that a level adds, in links of a new stream. */
#define LIFT_PER_LINK 0.5F

/* The gentlest slope of dry ground. */
#define LEAST_SLOPE 2e-5F

static float metres_between(const node *a, const node *b) {
    vec3 offset = vec_sub(a->place, b->place);
    return EARTH_RADIUS * sqrtf((float)vec_dot(offset, offset));
}

/* With no neighbour below, a node keeps the receiver that it was born with. That leads to a parent
 * no higher, along the last level's tree, so there are no loops. */
static void route(valley_mesh *self, node *each) {
    float steepest = 0;
    for (int way = 0; way < each->ways; way++) {
        const node *next = born(self, mesh_near(self, each, way));
        if (next->order >= each->order)
            continue;
        float slope = (each->order - next->order) / metres_between(each, next) *
                      (1 + 0.2F * luck_part(each->key ^ next->key, 0));
        each->receiver = slope > steepest ? next->index : each->receiver;
        steepest = max_f(steepest, slope);
    }
    each->step = ROUTED;
}

static void gather(valley_mesh *self, node *each) {
    if (each->step < ROUTED)
        route(self, each);
    each->area = cell_area(each->level);
    for (int way = 0; way < each->ways; way++) {
        node *next = mesh_near(self, each, way);
        /* Nothing lower can drain into it, which saves routing half of the neighbours. */
        if (next->order < each->order || next->inherited)
            continue;
        if (next->step < ROUTED)
            route(self, next);
        if (next->receiver != each->index)
            continue;
        if (next->step == ROUTED)
            gather(self, next);
        each->area += next->area;
        if (next->area > self->pool[each->feeder].area)
            each->feeder = next->index;
    }
    each->step = GATHERED;
}

static float vigour_over(const erosion_rules *rules, float height) {
    return rules->approach * max_f(rules->top - height, 0) + rules->lasting;
}

static void grade_free(valley_mesh *self, node *each, const erosion_rules *rules) {
    const node *next = graded(self, &self->pool[each->receiver]);
    const country *land = &each->land;
    float length = metres_between(each, next), steepest = rules->steepest * self->per_exaggeration;
    float luck = luck_part(each->key * 0xC2B2AE3D27D4EB4FU, 4);
    float slope = self->calm[each->level] * vigour_over(rules, next->height) * (1 + 0.3F * luck) *
                  saturate((self->model->ceiling - next->height) / 1500) / sqrtf(each->area);
    slope *= off_floor(each->plain) * steepest / sqrtf(steepest * steepest + slope * slope);
    /* On a sunken coast, valleys were cut to a floor that is now under water. */
    float sunk = min_f(next->depth, land->sunken * (0.1F + 0.15F * land->glacial) * land->relief);
    float height =
        mix(each->height, next->height - sunk + slope * length, GRADING * rules->carving);
    if (height < next->height && next->depth > 0 && each->area > cell_area(each->level)) {
        each->depth = next->height - height;
        each->height = next->height;
        each->bank = 0;
        each->fixed = true;
        return;
    }
    each->height = max_f(height, next->height + LEAST_SLOPE * length);
    each->fixed = next->fixed && each->area > FIXING_CELLS * cell_area(each->level);
    each->flow = each->area * land->runoff * (1 / SECONDS_A_YEAR);
    each->flow = next->depth > 0 ? each->flow : min_f(each->flow, next->flow);
}

static float lift_to_come(const valley_mesh *self, const node *each, const erosion_rules *rules) {
    float approaches =
        LIFT_PER_LINK * rules->approaches * self->calm[min_i(each->level + 2, FINEST_LEVEL)];
    float lift = max_f(rules->top - each->height, 0) * approaches / (1 + 0.6F * approaches) +
                 LIFT_PER_LINK * rules->lasting * rules->to_come *
                     self->calm[min_i(each->level + 3, FINEST_LEVEL)];
    float cell = cell_metres(each->level),
          most = 0.22F * rules->steepest * self->per_exaggeration * cell;
    float open = each->stream
                     ? min_f(off_floor(0.5F * cell / each->floor_width), off_floor(each->plain))
                     : off_floor(each->plain);
    return open * lift * most / sqrtf(lift * lift + most * most);
}

void mesh_grade(valley_mesh *self, node *each) {
    bool carved = each->level <= CARVED_LEVELS;
    erosion_rules rules;
    settle(self, born(self, each));
    if (carved)
        rules = country_rules(&each->land, each->level);
    if (carved && !each->fixed && each->step < GATHERED)
        gather(self, each);
    if (carved && !each->fixed)
        grade_free(self, each, &rules);
    each->stream = each->fixed && each->depth == 0 && each->receiver;
    if (each->stream) {
        each->channel_width = channel_half_width(each->flow);
        each->floor_width =
            max_f(valley_floor_half_width(&each->land, each->area), 2.2F * each->channel_width);
    }
    each->vigour = carved ? self->calm[each->level] * vigour_over(&rules, each->height) + 0.01F : 1;
    each->lift = carved && each->depth == 0 ? lift_to_come(self, each, &rules) : 0;
    each->step = GRADED;
}
