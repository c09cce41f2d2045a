/* Where a stream leaves a range for a silted basin, it spreads its load as a cone. A coarse node
 * there becomes the apex, and finer nodes round it are raised to the cone before they are graded.
 * That only ever lifts a node over its receiver, so a fan drains like any other ground. */
#include "core/stages/valleys/mesh/birth.h"

/* The levels whose nodes can be apexes, and the last that knows of them. */
enum { FIRST_APEX_LEVEL = 4, LAST_APEX_LEVEL = 6, LAST_FAN_LEVEL = STREAM_LEVELS };

/* After an apex's. Smoothing then does better than the cone, whose limits would leave lumps. */
enum { RAISING_LEVELS = 3 };

/* The silting at the front of a range. */
#define FRONT 0.3F

/* In `bench`: where a range has surely begun, and how much an apex adds to the one behind it. */
#define RANGE_BENCH 0.2F
#define BACKING_BENCH 0.6F

/* Metres. Lower hills shed too little for a fan. */
#define LEAST_RELIEF 350.0F

/* A fan's radius in roots of its catchment, and at most in cells: its apex is handed no further. */
#define RADIUS_PER_ROOT 1.25F
#define RADIUS_MAX 1.5F

/* The mean slope of a fan so many metres long. Longer ones are gentler. */
#define SHORT_FAN_SLOPE 0.11F
#define SHORT_FAN 1000

/* A fan is calmed as the ground is this many levels after its apex's. */
enum { FAN_CALM_LEVELS = 2 };

/* A fan rises no faster than this from an older stream, or from still water. */
#define WASH_SLOPE 0.08F

/* Metres of ground over a cone, through which its gravel thins out. */
#define FRINGE 6.0F

void fan_start(const valley_mesh *self, node *each, const node *next, float silting) {
    if (each->level < FIRST_APEX_LEVEL || each->level > LAST_APEX_LEVEL || silting >= FRONT ||
        next->silting < FRONT || next->depth > 0 || each->bank < 0 ||
        each->land.relief < LEAST_RELIEF)
        return;
    /* A lone cell's water makes a fan only from well inside the range. */
    if (!each->feeder && each->land.bench < RANGE_BENCH)
        return;
    each->land.bench += BACKING_BENCH;
    float radius =
        min_f(RADIUS_PER_ROOT * sqrtf(each->area), RADIUS_MAX * cell_metres(each->level));
    float fall = SHORT_FAN_SLOPE * self->calm[each->level + FAN_CALM_LEVELS] * SHORT_FAN *
                 sqrtf(radius / SHORT_FAN) * smoothstep(0, 2 * LEAST_RELIEF, each->land.relief) *
                 (1 - saturate(each->land.delta));
    each->cone = (fan_cone){.top = next->height + fall, .fall = fall, .radius = radius};
    each->height = max_f(each->height, each->cone.top);
    each->apex = each->index;
    each->fan_limit = INFINITY;
}

/* Steepest at the top. Beyond its toe it dives under any ground. */
static float cone_height(const node *apex, const node *at) {
    float out = link_length(apex, at) / apex->cone.radius, along = min_f(out, 1),
          beyond = out - along;
    return apex->cone.top -
           apex->cone.fall * (along * (1.25F - 0.25F * along) + beyond * (0.75F + 4 * beyond));
}

/* The highest that a fan can be, beside an older node. It leaves a stream its floor. */
static float limit_beside(const valley_mesh *self, const node *older, const node *each) {
    if (!older->fixed && !older->apex)
        return INFINITY;
    float run = max_f(link_length(older, each) - older->floor_width, 0);
    return (older->fixed ? older->height : older->fan_limit) +
           WASH_SLOPE * self->calm[each->level] * run;
}

float fan_inherit(const valley_mesh *self, node *each, const node *const *from, int count) {
    float highest = -INFINITY;
    if (each->level > LAST_FAN_LEVEL)
        return highest;
    for (int i = 0; i < count; i++) {
        if (!from[i]->apex || from[i]->apex == each->apex)
            continue;
        float height = cone_height(&self->pool[from[i]->apex], each);
        each->apex = height > highest ? from[i]->apex : each->apex;
        highest = max_f(highest, height);
    }
    each->fan_limit = INFINITY;
    for (int i = 0; i < count && each->apex; i++)
        each->fan_limit = min_f(each->fan_limit, limit_beside(self, from[i], each));
    return min_f(highest, each->fan_limit);
}

/* Floods have swept it in rays from the apex, which wander a little. */
static float varnish_of(const node *apex, float ray) {
    return 0.8F * bed_hardness(4 * ray, apex->key) + 0.6F * bed_hardness(13 * ray, ~apex->key);
}

void fan_bury(const valley_mesh *self, node *each, float cone) {
    const node *apex = &self->pool[each->apex];
    float4 axis = offset_between(apex, &self->pool[apex->receiver]),
           out = offset_between(apex, each);
    float per_lengths = 1 / (sqrtf(dot3(axis, axis) * dot3(out, out)) + 1),
          ahead = dot3(axis, out) * per_lengths,
          left = dot3(leftward(apex->place, axis), out) * per_lengths;
    /* Behind and beside the apex, the range stands on the cone. */
    float over = each->height - cone, open = smoothstep(0.05F, 0.45F, ahead);
    each->land.gravel = max_f(each->land.gravel * smoothstep(10 * FRINGE, 3 * FRINGE, over),
                              open * smoothstep(FRINGE, 0, over));
    if (each->land.gravel > 0)
        each->land.varnish = varnish_of(apex, left / (1.2F + ahead) + 0.05F * each->land.mottle);
    if (each->level <= apex->level + RAISING_LEVELS)
        each->height = max_f(each->height, cone);
}

float fan_foretell(const node *each) {
    /* Of the ground near a front, the share that the levels still to come will cover. */
    static const float shares[LAST_APEX_LEVEL + 1] = {0.13F, 0.16F, 0.2F, 0.27F,
                                                      0.37F, 0.24F, 0.05F};
    const country *land = &each->land;
    if (each->level > LAST_APEX_LEVEL)
        return 0;
    return shares[each->level] * country_parched(land) * bump(land->bench, -0.2F, 1.3F) *
           smoothstep(0.6F * LEAST_RELIEF, 1.3F * LEAST_RELIEF, land->relief) * (1 - land->gravel);
}
