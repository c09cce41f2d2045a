/* Grades each node that is not yet fixed to its receiver, and fixes those that gather enough. */
#include "core/stages/valleys/birth.h"

/* A stream is fixed once it drains this many cells. */
#define FIXING_CELLS 7.5F

/* How far a node moves from its smooth height to its graded one. */
#define GRADING 0.8F

/* Half of a drowned valley's width, at most, in roots of its catchment. */
#define DROWNED_WIDTH 0.09F

/* Of the fall of a hillside over one cell. */
#define GULLY_DEPTH 0.6F
#define NOTCH_DEPTH 0.3F

/* The gentlest slope of dry ground. */
#define LEAST_SLOPE 2e-5F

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

static float grading_luck(const node *each) {
    return luck_part(each->key * 0xC2B2AE3D27D4EB4FU, 4);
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

/* Of a node's link to its receiver. */
static float graded_slope(const valley_mesh *self, const node *each, const node *next, float length,
                          const erosion_rules *rules) {
    /* Exaggerated hillsides already stand on steep ramps. */
    float steepest =
        rules->steepest * self->per_exaggeration * mix(0.68F, 1, self->per_exaggeration);
    float vigour = self->calm[each->level] * vigour_over(rules, next) *
                   (1 + 0.2F * grading_luck(each)) *
                   saturate((self->model->summit + next->raised - next->height) / 1500);
    /* A ramp between two streams is cut up too. */
    vigour += max_f(each->base - next->base, 0) / length * sqrtf(cell_area(each->level)) *
              self->per_exaggeration;
    float slope = vigour / sqrtf(each->area);
    return slope * off_floor(each->plain) * steepest / sqrtf(steepest * steepest + slope * slope);
}

/* Below the scale of valleys, how much a rough hillside is still gullied where its water gathers.
 */
static float gullying(const node *each, const erosion_rules *rules) {
    return country_roughness(&each->land) * (1 - 0.6F * rules->carving) *
           smoothstep(5, 8, each->level);
}

/* Metres that a node stands out as a rib, or lies in a gully or the notch that a stream with water
 * enough cuts in the smoothest hill. */
static float rib_height(const valley_mesh *self, const node *each, const erosion_rules *rules) {
    float cells = each->area / cell_area(each->level), level = each->level;
    float rib = GULLY_DEPTH * gullying(each, rules) *
                (1 - 0.6F * bump(level, STREAM_LEVELS, 2.2F)) * min_f(each->land.steep, 0.8F) *
                ((1 + 0.25F * grading_luck(each)) / sqrtf(cells) - 0.72F);
    float notch = NOTCH_DEPTH * min_f(each->land.steep + 0.01F, 0.3F) * (1 - rules->carving) *
                  (1 - rules->silting) * smoothstep(5, 7, level) * smoothstep(6, 16, cells);
    return (each->level <= STREAM_LEVELS ? rib - notch : rib) * self->per_exaggeration *
           cell_metres(each->level) * off_floor(each->plain);
}

static void grade_free(valley_mesh *self, node *each, const erosion_rules *rules) {
    const node *next = graded(self, &self->pool[each->receiver]);
    const country *land = &each->land;
    float length = link_length(each, next), cells = each->area / cell_area(each->level);
    float slope = graded_slope(self, each, next, length, rules);
    float height = mix(each->height, next->height + slope * length, GRADING * rules->carving) +
                   rib_height(self, each, rules);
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
    each->fixed = next->fixed && cells > FIXING_CELLS &&
                  (each->level <= STREAM_LEVELS || gullying(each, rules) > 0.3F);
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

void mesh_grade(valley_mesh *self, node *each) {
    bool carved = each->level <= CARVED_LEVELS;
    erosion_rules rules = {0};
    mesh_settle(self, born(self, each));
    if (carved)
        rules = country_rules(&each->land, each->level);
    if (carved && !each->fixed && each->step < GATHERED)
        mesh_drain(self, each);
    if (carved && !each->fixed)
        grade_free(self, each, &rules);
    each->base = each->fixed ? each->height : min_f(each->base, each->height);
    each->stream = each->fixed && each->depth == 0 && each->receiver;
    if (each->stream) {
        each->channel_width = max_f(channel_half_width(each->flow), each->drowned);
        /* A torrent has no floor. */
        const node *next = born(self, &self->pool[each->receiver]);
        float gradient = (each->height - (each->inherited ? next->order : next->height)) /
                         (link_length(each, next) * self->calm[each->level]);
        each->floor_width =
            max_f(valley_floor_half_width(&each->land, each->area) / (1 + 60 * gradient * gradient),
                  (each->drowned > 0 ? 0.6F : 2.2F) * each->channel_width);
    }
    each->vigour = carved ? self->calm[each->level] * vigour_over(&rules, each) + 0.01F : 1;
    if (carved && each->depth == 0 && each->bank >= 0)
        mesh_foretell(self, each, &rules, base_fall(self, each));
    each->silting = carved ? rules.silting : 0;
    each->step = GRADED;
}
