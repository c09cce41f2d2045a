/* The slope of a node's link to its receiver. A stream's falls as the root of its catchment. With
 * less water than a hillside gathers it no longer does, so the finer levels all draw the same
 * hillside, only more sharply. Beds of rock then tilt and step it. */
#include "core/stages/valleys/mesh/birth.h"

/* The share by which a stream's link is left to chance. */
#define UNEVEN 0.2F

/* Metres: how far the beds sink from one fold to the next, and two thicknesses of them. */
#define FOLD_DEPTH 500
#define THICK_BED 170.0F
#define THIN_BED 45.0F

/* In reliefs: the height of a hillside's apron. */
#define APRON_HEIGHT 0.1F

/* Knolls and hollows break up a hillside's gullies: their height in falls over one cell, the level
 * at which they are strongest, and the levels on either side that have them. */
#define KNOLL_HEIGHT 0.7F
#define KNOLL_LEVEL 8.3F
#define KNOLL_LEVELS 2.2F

/* That fall is of the country's slope and the first of these, but at most the second. */
#define KNOLL_SLOPE_MIN 0.02F
#define KNOLL_SLOPE_MAX 0.3F

/* Levels at which gullies and notches come in, and round the last streams' that soften the ribs. */
static const threshold gully_levels = {5, 8}, notch_levels = {5, 7};
#define SOFT_RIB_LEVELS 2.2F

/* Cells of catchment that cut a notch, and that build a fan on a valley's floor. */
static const threshold notch_cells = {6, 16}, fan_cells = {2, 8};

/* Metres under the summit, from which ridges grow less and less. */
#define SUMMIT_EASING 1500

/* The slope for a vigour of one metre. */
static float eased(const node *each, const style *own) {
    float area = each->area + each->sheet,
          grown = sqrtf(sqrtf(area / (cell_area(each->level) + each->sheet))) - 1,
          summit = sqrtf(each->area / (each->area + 0.3F * each->sheet));
    return mix(1, summit, own->rounding) * (1 + grown * (0.5F - own->concavity)) /
           ((1 + grown * (0.5F + own->concavity)) * sqrtf(area));
}

/* Steeper across the beds than along them, and steepest against their dip. */
static float over_beds(const style *own, float with_dip) {
    return max_f(1 + own->trellis * (with_dip * with_dip - 0.4F) - own->scarps * with_dip, 0.1F);
}

/* 0 where the link spans several such beds. */
static float stratum(float depth, float span, float thickness) {
    float shown = smoothstep(1.55F * thickness, 0.57F * thickness, span);
    return shown > 0 ? shown * bed_hardness(depth / thickness, (uint64_t)thickness) : 0;
}

static float hardness(const node *each, const node *next, float length, const style *own) {
    float depth = 0.5F * (each->height + next->height) + FOLD_DEPTH * each->land.fold,
          span = FOLD_DEPTH * fabsf(each->land.fold - next->land.fold) +
                 fabsf(each->height - next->height) + 0.1F * each->land.steep * length;
    float strata = stratum(depth, span, THICK_BED) + stratum(depth, span, THIN_BED);
    return 1 + soft_limit(own->mottled * each->land.mottle + own->strata * strata, 0.8F);
}

static float apron(const node *each, const node *next, const style *own) {
    float over = max_f(0.5F * (each->height + next->height - each->base - next->base), 0),
          foot = APRON_HEIGHT * each->land.relief;
    return 1 - own->apron * foot / (over + foot) * (1 - channelled(each, each->area));
}

/* Of a routed node's link: its slope over that of the steeper triangle beside it. */
static float directness(const valley_mesh *self, const node *each, const node *next) {
    int way = way_to(each, next->index);
    const int sides[] = {way_before(each, way), way_after(each, way)};
    float4 link = offset_between(each, next);
    float fall = each->order - next->order, squared = dot3(link, link), most = 0;
    for (int i = 0; i < 2; i++) {
        const node *side = &self->pool[each->near[sides[i]]];
        float4 out = offset_between(each, side);
        float along = dot3(out, link) / squared, across = dot3(out, out) - along * along * squared;
        float sideways = max_f(each->order - side->order - along * fall, 0);
        most = max_f(most, sideways * sideways / (across + 0.05F * squared));
    }
    return 1 / sqrtf(1 + min_f(most * squared / (fall * fall + 1e-12F), 2));
}

float graded_slope(const valley_mesh *self, const node *each, const node *next, float length,
                   const erosion_rules *rules) {
    const style *own = &rules->style;
    float cell = cell_area(each->level);
    float vigour = self->calm[each->level] * vigour_over(rules, next) *
                   (1 + UNEVEN * channelled(each, each->area) * grading_luck(each)) *
                   saturate((self->model->summit + next->raised - next->height) / SUMMIT_EASING);
    /* A ramp between two streams is cut up too. */
    vigour += max_f(each->base - next->base, 0) / length * sqrtf(cell) * channelled(each, cell) *
              self->per_exaggeration;
    float with_dip = dot3(each->land.dip, offset_between(each, next)) / length;
    float rise = max_f(rise_from(next, each->plain, length, own->bluffs),
                       FAN_RISE * smooth_past(fan_cells, each->area / cell));
    float slope =
        vigour * eased(each, own) * apron(each, next, own) * over_beds(own, with_dip) * rise;
    /* Exaggerated hillsides already stand on steep ramps. */
    float steepest =
        rules->steepest * self->per_exaggeration * mix(0.68F, 1, self->per_exaggeration);
    return directness(self, each, next) * hardness(each, next, length, own) *
           soft_limit(slope, steepest);
}

float gullying(const node *each) {
    return country_roughness(&each->land) * smooth_past(gully_levels, each->level) *
           (1 - 0.6F * channelled(each, 4 * cell_area(each->level)));
}

float rib_height(const valley_mesh *self, const node *each, const erosion_rules *rules) {
    float cell = cell_area(each->level), cells = each->area / cell, level = each->level;
    float rib = rules->style.ribs * gullying(each) *
                (1 - 0.6F * bump(level, STREAM_LEVELS, SOFT_RIB_LEVELS)) *
                min_f(each->land.steep, 0.8F) *
                ((1 + 0.25F * grading_luck(each)) / sqrtf(cells) - 0.72F);
    float notch = rules->style.notches * min_f(each->land.steep + 0.01F, 0.3F) *
                  (1 - channelled(each, 4 * cell)) * (1 - rules->silting) *
                  smooth_past(notch_levels, level) * smooth_past(notch_cells, cells);
    float knoll = KNOLL_HEIGHT * (1 - saturate(each->land.young)) *
                  min_f(each->land.steep + KNOLL_SLOPE_MIN, KNOLL_SLOPE_MAX) *
                  bump(level, KNOLL_LEVEL, KNOLL_LEVELS) * (1 - rules->silting) *
                  (1 - channelled(each, each->area)) * luck_part(each->key, 3);
    return (each->level <= STREAM_LEVELS ? rib + knoll - notch : rib) * self->per_exaggeration *
           cell_metres(each->level) * off_floor(each->plain);
}
