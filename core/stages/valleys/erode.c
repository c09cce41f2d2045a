/* Routes, gathers and grades the nodes that are not yet fixed. */
#include "core/stages/valleys/birth.h"

/* A stream is fixed once it drains this many cells. */
#define FIXING_CELLS 7.5F

/* How far a node moves from its smooth height to its graded one. */
#define GRADING 0.8F

/* The mean height that a level adds, in links of a new stream. */
#define LIFT_PER_LINK 0.35F

/* In a delta: the share of a river that a branch takes, the least flow of one in cubic metres a
 * second, the greatest height in metres and the last level at which they form. */
#define BRANCH_SHARE 0.12F
#define LEAST_BRANCH 25
#define DELTA_HEIGHT 12
enum { BRANCHING_LEVELS = 5 };

/* Half of a drowned valley's width, at most, in roots of its catchment. */
#define DROWNED_WIDTH 0.09F

/* Of the fall of a hillside over one cell. */
#define GULLY_DEPTH 0.6F

/* The gentlest slope of dry ground. */
#define LEAST_SLOPE 2e-5F

static float metres_between(const node *a, const node *b) {
    vec3 offset = vec_sub(a->place, b->place);
    return EARTH_RADIUS * sqrtf((float)vec_dot(offset, offset));
}

/* With no neighbour below, a node keeps the receiver that it was born with. That leads to a parent
 * no higher, along the last level's tree, so there are no loops. */
static void route(valley_mesh *self, node *each) {
    float steepest = 0, delta = self->pool[each->parents[0]].land.delta;
    const node *river = NULL;
    for (int way = 0; way < each->ways; way++) {
        const node *next = born(self, mesh_near(self, each, way));
        bool levee =
            delta > 0.4F && next->order < DELTA_HEIGHT && next->inherited && next->depth == 0;
        if (next->order >= each->order) {
            river = levee && next->order > each->order && next->flow > LEAST_BRANCH / BRANCH_SHARE
                        ? next
                        : river;
            continue;
        }
        float slope = (each->order - next->order) / metres_between(each, next) *
                      (levee ? 0.05F : 1 + 0.2F * luck_part(each->key ^ next->key, 0));
        each->receiver = slope > steepest ? next->index : each->receiver;
        steepest = max_f(steepest, slope);
    }
    if (river && river->index != each->receiver && each->level <= BRANCHING_LEVELS &&
        luck_part(each->key, 2) > 0.3F * (float)each->level - 0.8F) {
        each->source = river->index;
        each->branched = BRANCH_SHARE * river->flow;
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
        each->branched += next->branched;
        if (next->area > self->pool[each->feeder].area)
            each->feeder = next->index;
    }
    each->step = GATHERED;
}

static float vigour_over(const erosion_rules *rules, const node *from) {
    return rules->approach * max_f(rules->top + from->raised - from->height, 0) + rules->lasting;
}

/* Valleys on a sunken coast, and round a lake, were cut to floors that are now under water. */
static void drown_valley(node *each, const node *next, float length) {
    const country *land = &each->land;
    float cells = each->area / cell_area(each->level),
          luck = luck_part(each->key * 0xC2B2AE3D27D4EB4FU, 3);
    float sunken = next->height == 0 ? land->sunken : 0.6F,
          width = min_f(DROWNED_WIDTH * sqrtf(each->area),
                        2.6F * valley_floor_half_width(land, each->area));
    float sunk = sunken * (0.05F + 0.25F * land->glacial) * land->relief * (1 + luck) *
                 saturate(0.25F * (cells - 1.5F)) * saturate(sqrtf(each->area) / 40000);
    if (each->height - next->height >= min_f(sunk, 0.04F * length) || luck < -0.65F ||
        !next->fixed || next->pan || each->flow == 0 ||
        (next->height != 0 && !keeps_lake_full(each->flow, width * length)))
        return;
    each->drowned = next->drowned > 0 ? min_f(width, next->drowned) : width;
    each->height = next->height;
    each->fixed = true;
}

static float detail_to_raise(const valley_mesh *self, const node *each, const node *next,
                             float length) {
    float detail = each->land.layers - each->land.broad;
    detail -= clamp_f(detail, 0, self->model->detail.hollows[each->level]);
    return min_f(detail,
                 max_f(each->raised, next->raised + DETAIL_RISE * off_floor(each->plain) * length));
}

static void grade_free(valley_mesh *self, node *each, const erosion_rules *rules) {
    const node *next = graded(self, &self->pool[each->receiver]);
    const country *land = &each->land;
    float length = metres_between(each, next), steepest = rules->steepest * self->per_exaggeration;
    float luck = luck_part(each->key * 0xC2B2AE3D27D4EB4FU, 4);
    float slope = self->calm[each->level] * vigour_over(rules, next) * (1 + 0.3F * luck) *
                  saturate((self->model->summit + next->raised - next->height) / 1500) /
                  sqrtf(each->area);
    slope *= off_floor(each->plain) * steepest / sqrtf(steepest * steepest + slope * slope);
    float height = mix(each->height, next->height + slope * length, GRADING * rules->carving);
    /* Below the scale of valleys, a rough hillside is still gullied where its water gathers. */
    float cells = each->area / cell_area(each->level),
          gullied = country_roughness(land) * (1 - 0.6F * rules->carving) *
                    smoothstep(5, 8, (float)each->level);
    height += GULLY_DEPTH * gullied * min_f(land->steep, 0.8F) * self->per_exaggeration *
              cell_metres(each->level) * off_floor(each->plain) *
              ((1 + 0.25F * luck) / sqrtf(cells) - 0.72F);
    /* Only streams cut down through a sea cliff. */
    if (next->depth > 0 && next->height == 0 && cells < 2.5F)
        height = mix(height, max_f(height, each->height), saturate(land->cliffed));
    float unraised = height - mix(each->raised, next->raised, GRADING * rules->carving);
    height = unraised + detail_to_raise(self, each, next, length);
    float least = max_f(each->base + 0.7F * rules->carving * slope * length,
                        next->height + LEAST_SLOPE * length);
    each->height = each->bank < 0 ? max_f(each->height, next->height) : max_f(height, least);
    /* Where a hollow could not be dug, the ground is merely not raised. */
    each->raised =
        height - unraised + clamp_f(each->height - height, 0, max_f(unraised - height, 0));
    if (each->level <= STREAM_LEVELS)
        each->land.steep = mix(
            land->steep, (each->height - next->height) / (length * self->calm[each->level]), 0.7F);
    each->fixed =
        next->fixed && cells > FIXING_CELLS && (each->level <= STREAM_LEVELS || gullied > 0.3F);
    each->flow =
        each->level <= STREAM_LEVELS ? each->area * land->runoff * (1 / SECONDS_A_YEAR) : 0;
    each->flow = next->depth > 0 || next->drowned > 0 ? each->flow : min_f(each->flow, next->flow);
    if (each->branched > 0) {
        each->height = each->order;
        each->flow += each->branched;
        each->fixed = true;
    } else if (next->depth > 0 || next->drowned > 0) {
        drown_valley(each, next, length);
    }
}

static float lift_to_come(const valley_mesh *self, const node *each, const erosion_rules *rules) {
    float approaches =
        LIFT_PER_LINK * rules->approaches * self->calm[min_i(each->level + 4, FINEST_LEVEL)];
    float lift =
        max_f(rules->top + each->raised - each->height, 0) * approaches / (1 + 0.6F * approaches) +
        LIFT_PER_LINK * rules->lasting * rules->to_come *
            self->calm[min_i(each->level + 5, FINEST_LEVEL)];
    float cell = cell_metres(each->level),
          most = 0.18F * rules->steepest * self->per_exaggeration * cell;
    float open = each->stream
                     ? min_f(off_floor(0.5F * cell / each->floor_width), off_floor(each->plain))
                     : off_floor(each->plain);
    return open * lift * most / sqrtf(lift * lift + most * most);
}

void mesh_grade(valley_mesh *self, node *each) {
    bool carved = each->level <= CARVED_LEVELS;
    erosion_rules rules = {0};
    settle(self, born(self, each));
    if (carved)
        rules = country_rules(&each->land, each->level);
    if (carved && !each->fixed && each->step < GATHERED)
        gather(self, each);
    if (carved && !each->fixed)
        grade_free(self, each, &rules);
    each->base = each->fixed ? each->height : min_f(each->base, each->height);
    each->stream = each->fixed && each->depth == 0 && each->receiver;
    if (each->stream) {
        each->channel_width = max_f(channel_half_width(each->flow), each->drowned);
        /* A torrent has no floor. */
        const node *next = born(self, &self->pool[each->receiver]);
        float gradient = (each->height - (each->inherited ? next->order : next->height)) /
                         (metres_between(each, next) * self->calm[each->level]);
        each->floor_width =
            max_f(valley_floor_half_width(&each->land, each->area) / (1 + 60 * gradient * gradient),
                  (each->drowned > 0 ? 0.6F : 2.2F) * each->channel_width);
    }
    each->vigour = carved ? self->calm[each->level] * vigour_over(&rules, each) + 0.01F : 1;
    each->lift =
        carved && each->depth == 0 && each->bank >= 0 ? lift_to_come(self, each, &rules) : 0;
    each->silting = carved ? rules.silting : 0;
    each->step = GRADED;
}
