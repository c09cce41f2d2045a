/* Valleys are cut into an old surface, which stands high on uplands and folds and low in basins.
 * The style says how far each level's streams climb towards it. Hard rock steepens them, and silt
 * and sand flatten them. */
#include "core/stages/valleys/country/rules.h"

#include "core/foundations/base/random.h"
#include "core/stages/valleys/country/levels.h"

/* Levels by which massive rock widens the valleys and the hillsides. */
#define ROCK_LEVELS 0.72F

/* Levels after which dry basins fill, folds stand out and sand chokes the streams. */
enum { FILL_AFTER = 2, FOLDS_AFTER = 3, SAND_AFTER = 3 };

/* The coarsest level that can be a hillside, and those over which links become a hillside's. */
enum { FIRST_HILLSIDE = 6 };
static const threshold hillside_levels = {6.3F, 8.4F};

/* Metres of runoff a year that leave hillsides bare. */
static const threshold bare_runoff = {0.035F, 0.0035F};

/* Metres: the relief in which ice digs a trough, and half the width of the widest. */
static const threshold trough_relief = {150, 700};
#define WIDEST_TROUGH 900

/* Square metres. A stream that drains much less has no floor. */
#define FLOORED_AREA 1e7F

/* Square metres. Streams that drain much more than this pass between the fans. */
#define FAN_AREA 2e8F

/* 1 along a fold's ridge, 0 in the vale beside it. Each bed has its own strength and thickness, and
 * dips out of sight where the land lies low. */
static float fold_ridge(const country *self) {
    int bed = (int)self->fold;
    uint64_t luck = seed_numbered(0, (uint64_t)bed);
    float part = self->fold - (float)bed - 0.5F + 0.15F * luck_part(luck, 0),
          half = 0.27F + 0.08F * luck_part(luck, 1);
    return smoothstep(half, 0.03F, fabsf(part)) *
           saturate(0.6F + 0.6F * luck_part(luck, 2) + 0.35F * self->rock * luck_part(luck, 3));
}

erosion_rules country_rules(const country *self, int level, float per_exaggeration) {
    style own = style_of(self);
    float at = (float)level, rock = clamp_f(self->rock, -1.2F, 1.2F);
    float firm = soft_limit(own.patchy * self->grain + own.bedded * self->bed, 1);
    /* A stream cuts a gorge through hard rock, and an open vale through soft. */
    own.bluffs *= 1 + 0.7F * firm;
    /* Exaggerated valleys are steep enough without bluffs. */
    own.bluffs *= per_exaggeration;
    float upland = smoothstep(-own.edge, own.edge, self->bench);
    float folds = self->folded * saturate(at - FOLDS_AFTER) * smoothstep(-0.6F, 0.2F, self->bench),
          ridge = folds > 0 ? fold_ridge(self) : 0;
    float standing = mix(mix(own.basins, 1, upland) * (1 + own.cuestas * soft_limit(self->bed, 1)),
                         0.25F + 1.1F * ridge, folds);
    /* A dry basin fills up, unless its floor is too steep to hold the fill. */
    float filled = country_parched(self) * smoothstep(0.3F, 0, upland) * saturate(at - FILL_AFTER) *
                   smoothstep(0.17F, 0.07F, self->steep);
    float silting = max_f(max_f(saturate(self->delta), filled), self->gravel);
    float relief = self->relief * standing * (1 - saturate(self->delta));

    float first = own.first - ROCK_LEVELS * rock,
          last = clamp_f(own.last - ROCK_LEVELS * rock - 0.5F * firm, FIRST_HILLSIDE,
                         CARVED_LEVELS - 1);
    float hillside =
        mix(cell_metres((int)last), cell_metres((int)last + 1), last - (float)(int)last);
    float to_come = max_f(last + 0.5F - at, 0),
          broad_to_come = min_f(max_f(first - at, 0), to_come);
    float loose = (1 - mix(0.75F, 1, saturate(self->delta)) * silting) *
                  (1 - 0.8F * self->sand * saturate(at - SAND_AFTER));
    float hard = 1 + 0.65F * firm;
    float lasting = mix(mix(own.great, own.lesser, saturate(at - first + 1)), own.sides,
                        smooth_past(hillside_levels, at));
    return (erosion_rules){
        .top = self->broad + self->swell - VALLEY_DEPTH * self->relief + relief * own.top,
        .approach = loose * mix(hard, 1, 0.3F + 0.7F * self->table) *
                    mix(own.broad, own.close, saturate(at - first)),
        .lasting = loose * hard * relief * lasting,
        .steepest = own.steepest * (1 + 0.15F * rock) * mix(hard, 1, 0.35F),
        .carving = loose * saturate(0.62F + 0.6F * (own.polished - at)) *
                   mix(0.8F, 1, max_f(upland, folds)),
        .silting = silting,
        .sheet = hillside * hillside,
        .lastings = loose * hard * relief *
                    (own.great * broad_to_come +
                     0.5F * (own.lesser + own.sides) * (to_come - broad_to_come)),
        .approaches = loose * (own.broad * broad_to_come + own.close * (to_come - broad_to_come)),
        .style = own};
}

float country_roughness(const country *self) {
    float bare =
        0.35F * self->young + 0.3F * smooth_past(bare_runoff, self->runoff) + 0.25F * self->glacial;
    return smoothstep(0.35F, 1.15F, self->steep + bare) * smoothstep(0.04F, 0.25F, self->steep);
}

/* It pinches in hard rock. */
float valley_floor_half_width(const country *self, float area) {
    const style own = style_of_floors(self);
    float root = sqrtf(area), fourth = sqrtf(root);
    float river = own.floors * (fourth * area / (area + FLOORED_AREA) + 0.0007F * root) +
                  own.brook_floors * area / (area + 0.04F * FLOORED_AREA);
    float ice = self->glacial * smooth_past(trough_relief, self->relief) *
                min_f(3.2F * fourth, WIDEST_TROUGH);
    /* A fan's own washes are narrow. */
    river *= 1 - 0.8F * self->gravel * FAN_AREA / (area + FAN_AREA);
    return river * clamp_f(1.08F + 0.08F * self->rock - 0.08F * self->bench - self->grain, 0.35F,
                           1.7F) +
           ice;
}
