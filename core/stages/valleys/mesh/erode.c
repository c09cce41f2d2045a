/* Grades each node that is not yet fixed to its receiver, and fixes those that gather enough. */
#include "core/stages/valleys/mesh/birth.h"

/* A stream is fixed once it drains this many cells, or twice as many on a hillside. */
#define FIXING_CELLS 7.5F

/* Half of a drowned valley's width, at most, in roots of its catchment. */
#define DROWNED_WIDTH 0.09F

/* Metres: the root of a catchment that is drowned in full, and the relief that makes a fjord. */
#define ESTUARY_ROOT 40000
#define FJORD_ROOT 16000
static const threshold fjord_relief = {150, 600};

/* Dunes keep off the slopes of these levels, and drift over any smaller ones. Finer levels
 * clear a way through them for running water. */
enum { DRIFTING_LEVELS = 5 };

/* Streams on a ramp would run side by side, so chance counts for up to so many times more. */
#define RAMP_BRANCHING 8.0F

/* The share of a style's branching that is left to the gullies of a hillside. */
#define HILLSIDE_BRANCHING 0.6F

/* The gentlest slope of dry ground. */
#define LEAST_SLOPE 2e-5F

/* Valleys on a sunken coast, and round a lake, were cut to floors that are now under water. */
static void drown_valley(node *each, const node *next, float length) {
    const country *land = &each->land;
    float cells = each->area / cell_area(each->level), luck = luck_part(third_luck(each), 3);
    float sunken = next->height == 0 ? land->sunken : 0.6F,
          width = min_f(DROWNED_WIDTH * sqrtf(each->area),
                        2.6F * valley_floor_half_width(land, each->area));
    /* Ice dug even short, steep valleys below the sea. */
    float fjord =
        next->height == 0 ? 0.7F * land->glacial * smooth_past(fjord_relief, land->relief) : 0;
    float sunk = sunken * (0.05F + 0.25F * land->glacial + 0.25F * fjord) * land->relief *
                 (1 + luck) * saturate(0.25F * (cells - 1.5F) + 0.2F * fjord) *
                 saturate(sqrtf(each->area) / mix(ESTUARY_ROOT, FJORD_ROOT, fjord));
    if (each->height - next->height >= min_f(sunk, mix(0.04F, 0.07F, fjord) * length) ||
        luck < -0.65F || !next->fixed || next->pan || each->flow == 0 ||
        (next->height != 0 && !keeps_lake_full(each->flow, width * length)))
        return;
    each->drowned = next->drowned > 0 ? min_f(width, next->drowned) : width;
    each->height = next->height;
    each->fixed = true;
}

static float detail_to_raise(const valley_mesh *self, const node *each, const node *next,
                             float length) {
    if (each->level > RAISED_LEVELS)
        return each->raised;
    float detail = each->land.layers - each->land.broad;
    detail -= clamp_f(detail, 0, self->model->detail.hollows[each->level]);
    return min_f(detail, max_f(each->raised, next->raised + detail_rise(&self->model->detail,
                                                                        self->per_exaggeration) *
                                                                off_floor(each->plain) * length));
}

static void grade_free(valley_mesh *self, node *each, const erosion_rules *rules) {
    const node *next = graded(self, &self->pool[each->receiver]);
    const country *land = &each->land;
    float length = link_length(each, next), cells = each->area / cell_area(each->level);
    float slope = graded_slope(self, each, next, length, rules);
    float channel = channelled(each, each->area), grading = rules->style.grading * rules->carving;
    float change = next->height + slope * length - each->height;
    change *= change < 0 ? mix(rules->style.wearing, 1, channel) : 1;
    float height = each->height + grading * change + rib_height(self, each, rules);
    /* Only streams cut down through a sea cliff. */
    if (next->depth > 0 && next->height == 0 && cells < 2.5F)
        height = mix(height, max_f(height, each->height), saturate(land->cliffed));
    float unraised = height - mix(each->raised, next->raised, grading);
    height = unraised + detail_to_raise(self, each, next, length);
    float least = max_f(each->base + 0.7F * channel * rules->carving * slope * length,
                        next->height + LEAST_SLOPE * length);
    each->height = each->bank < 0 ? max_f(each->height, next->height) : max_f(height, least);
    /* Where a hollow could not be dug, the ground is merely not raised. */
    each->raised =
        height - unraised + clamp_f(each->height - height, 0, max_f(unraised - height, 0));
    fan_start(self, each, next, rules->silting);
    if (each->level <= STREAM_LEVELS)
        each->land.steep = mix(
            land->steep, (each->height - next->height) / (length * self->calm[each->level]), 0.7F);
    if (each->level <= DRIFTING_LEVELS)
        each->land.sand *= smoothstep(0.08F, 0.025F, each->land.steep);
    each->fixed = next->fixed && cells > FIXING_CELLS * (2 - channel) &&
                  (each->level <= STREAM_LEVELS || gullying(each) > 0.3F);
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

/* From a node's base to its receiver's, which may be only born if the node was born fixed. */
static float base_fall(valley_mesh *self, const node *each) {
    if (!each->receiver)
        return 0;
    const node *next = born(self, &self->pool[each->receiver]);
    return fabsf(each->base - (each->inherited ? next->order : next->base));
}

static void leave_rules(node *each, const erosion_rules *rules, float fall) {
    const style *own = &rules->style;
    float channel = channelled(each, cell_area(each->level)), ramp = channel * fall / each->vigour;
    each->silting = rules->silting;
    each->bluffs = own->bluffs;
    each->guided = own->guided;
    each->branching = own->branching * mix(HILLSIDE_BRANCHING, 1, channel) *
                      (1 + RAMP_BRANCHING * ramp / (1 + ramp));
    each->crests = mix(country_roughness(&each->land), 1, own->crests * rules->carving);
}

void mesh_grade(valley_mesh *self, node *each) {
    bool carved = each->level <= CARVED_LEVELS;
    erosion_rules rules = {0};
    mesh_settle(self, born(self, each));
    if (carved)
        rules = country_rules(&each->land, each->level, self->per_exaggeration);
    each->sheet = rules.sheet;
    if (carved && !each->fixed && each->step < GATHERED)
        mesh_drain(self, each);
    if (carved && !each->fixed)
        grade_free(self, each, &rules);
    each->base = each->fixed ? each->height : min_f(each->base, each->height);
    each->stream = each->fixed && each->depth == 0 && each->receiver;
    if (each->stream) {
        each->channel_width = max_f(channel_half_width(each->flow), each->drowned);
        if (each->channel_width > 0 && each->level > DRIFTING_LEVELS)
            each->land.sand = 0;
        /* A torrent has no floor. */
        const node *next = born(self, &self->pool[each->receiver]);
        float gradient = (each->height - (each->inherited ? next->order : next->height)) /
                         (link_length(each, next) * self->calm[each->level]);
        each->floor_width =
            max_f(valley_floor_half_width(&each->land, each->area) / (1 + 60 * gradient * gradient),
                  (each->drowned > 0 ? 0.6F : 2.2F) * each->channel_width);
    }
    each->vigour = carved ? self->calm[each->level] * vigour_over(&rules, each) + HAIR : 1;
    bool dry = carved && each->depth == 0 && each->bank >= 0;
    float fall = dry ? base_fall(self, each) : 0;
    if (dry)
        mesh_foretell(self, each, &rules, fall);
    leave_rules(each, &rules, fall);
    each->step = GRADED;
}
