#include "core/stages/valleys/country.h"

#include "core/foundations/base/random.h"
#include "core/stages/valleys/levels.h"

/* Fold ridges for each time that the relief grows e-fold across a range. */
#define FOLDS_PER_FLANK 11

/* As `approach` in erosion_rules, for the great valleys. */
#define BROAD_APPROACH 0.06F

/* Square metres. A stream that drains much less has no floor. */
#define FLOORED_AREA 1e7F

/* Cubic metres a second. Less than this sinks into the ground. */
#define LEAST_FLOW 0.0015F

country country_from(const country_clues *clues) {
    const float *noise = clues->noises;
    float moisture = clues->moisture, arid = smoothstep(0.3F, 0.1F, moisture);
    float rugged = max_f(clues->relief, 0.55F * (clues->height - 1400));
    rugged -= 0.45F * max_f(rugged - 2000, 0);
    float young = smoothstep(800, 1900, rugged * (1 + noise[0]));
    float glacial = smoothstep(13, 6, clues->summer - 0.002F * clues->relief) * (1 - 0.7F * arid);
    float table = smoothstep(0.1F, 0.28F,
                             noise[1] + 0.16F * arid - 0.2F * glacial +
                                 0.1F * smoothstep(300, 900, clues->height)) *
                  (1 - young);
    float lowland = smoothstep(330, 170, clues->relief);
    return (country){
        {.layers = clues->height,
         .relief = 85 + rugged * mix(0.3F, 0.8F, smoothstep(900, 2500, rugged)),
         .bench = 2 * noise[2] + 0.6F + 0.55F * young - 0.35F * arid,
         .young = young,
         .table = table,
         .rock = clamp_f(3.2F * noise[3] + 0.4F * glacial - 0.3F * table, -1, 1),
         .runoff = clues->runoff * smoothstep(-3, 5, clues->summer),
         .glacial = glacial,
         .folded = smoothstep(0, 0.12F, noise[4]) * bump(clues->relief, 800, 650),
         .fold = FOLDS_PER_FLANK * (float)portable_log(clues->relief),
         .sunken = saturate(smoothstep(-0.1F, 0.2F, noise[5]) * (1 - 0.6F * lowland) + glacial),
         .cliffed = 1.1F - 1.5F * lowland + 0.3F * table,
         .sand = smoothstep(0.16F, 0.07F, moisture) * smoothstep(4, 12, clues->summer) * lowland *
                 smoothstep(-0.1F, 0.06F, -noise[1])}};
}

void country_stir(country *self, int level, float calm, uint64_t luck) {
    /* For each level: the swell in reliefs, the relief's own change, the bench and the rock. */
    static const float4 stirs[STREAM_LEVELS + 1] = {{0},
                                                    {0.10F, 0.40F, 0.75F, 0.5F},
                                                    {0.12F, 0.45F, 0.75F, 0.6F},
                                                    {0.12F, 0.45F, 0.65F, 0.6F},
                                                    {0.10F, 0.38F, 0.5F, 0.5F},
                                                    {0.075F, 0.28F, 0.3F, 0.4F},
                                                    {0.04F, 0.18F, 0.18F, 0.25F},
                                                    {0.014F, 0.1F, 0.1F, 0.1F},
                                                    {0.005F, 0.05F, 0.06F, 0},
                                                    {0.003F, 0, 0.03F, 0},
                                                    {0.0015F, 0, 0.015F, 0}};
    if (level > STREAM_LEVELS)
        return;
    const float4 stir = stirs[level];
    self->swell += calm * self->relief * stir[0] * (1 - 0.5F * self->table) * luck_part(luck, 0);
    self->relief *=
        1 + stir[1] * (1 - 0.6F * self->table) * (1 - 0.4F * self->young) * luck_part(luck, 1);
    self->bench += stir[2] * luck_part(luck, 2);
    self->rock += stir[3] * luck_part(luck, 3);
    self->fold += 0.35F * stir[2] * luck_part(luck, 4);
    static const float grains[STREAM_LEVELS + 1] = {0, 0, 0, 0.5F, 1.2F, 0.9F, 0.3F};
    self->grain += grains[level] * luck_part(luck * 0x9E3779B97F4A7C15U, 4);
    self->cliffed += 0.5F * (level > 2 && level < 8 ? luck_part(luck, 4) : 0);
}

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

erosion_rules country_rules(const country *self, int level) {
    float at = 0.95F * (float)level, rock = clamp_f(self->rock, -1.2F, 1.2F);
    float firm = self->grain / sqrtf(0.1F + self->grain * self->grain);
    float edge = mix(0.7F, 0.16F, self->table);
    float upland = smoothstep(-edge, edge, self->bench);
    float folds = self->folded * saturate(at - 3) * smoothstep(-0.6F, 0.2F, self->bench),
          ridge = folds > 0 ? fold_ridge(self) : 0;
    float standing =
        mix(mix(mix(0.34F, 0.24F, self->young), 1, upland), 0.25F + 1.1F * ridge, folds);
    float silting =
        max_f(saturate(self->delta), smoothstep(0.01F, 0.0035F, self->runoff) *
                                         smoothstep(0.3F, 0, upland) * saturate(at - 2));
    float relief = self->relief * standing * (1 - saturate(self->delta));

    /* Valleys stay deep down to one level, and have reached the top a few levels later. */
    float first = 4.9F - 0.8F * rock, last = 8.45F - 0.8F * rock + 0.8F * self->young +
                                             0.5F * self->table - 0.5F * self->glacial -
                                             0.8F * firm;
    float close = mix(mix(0.3F, 0.42F, self->table), 0.27F, self->young);
    float to_come = max_f(last - 0.5F - at, 0), broad_to_come = max_f(first - at, 0);
    float loose = (1 - mix(0.75F, 1, saturate(self->delta)) * silting) *
                  (1 - 0.8F * self->sand * saturate(at - 3));
    float hard = 1 + 0.65F * firm;
    float lasting = loose * hard * relief * mix(0.036F, 0.06F, self->young);
    return (erosion_rules){
        .top = self->broad + self->swell - 0.62F * self->relief +
               relief * mix(0.9F, 1.3F, self->young),
        .approach = loose * mix(hard, 1, 0.3F + 0.7F * self->table) *
                    mix(BROAD_APPROACH, close, saturate(at - first)),
        .lasting = lasting * mix(0.45F, 1, saturate(at - first + 1)) *
                   mix(1, mix(0.3F, 0.5F, self->young), smoothstep(6, 8, at)),
        .steepest = (mix(0.55F, 0.83F, self->young) + 0.18F * self->glacial + 0.3F * self->table) *
                    (1 + 0.15F * rock) * mix(hard, 1, 0.35F),
        .carving =
            loose * saturate(0.62F + 0.6F * (last - at)) * mix(0.8F, 1, max_f(upland, folds)),
        .silting = silting,
        .lastings = lasting * (0.45F * broad_to_come +
                               mix(0.6F, 0.9F, self->young) * (to_come - broad_to_come)),
        .approaches = loose * (BROAD_APPROACH * broad_to_come + close * (to_come - broad_to_come))};
}

float country_roughness(const country *self) {
    float bare = 0.35F * self->young + 0.3F * smoothstep(0.035F, 0.0035F, self->runoff) +
                 0.25F * self->glacial;
    return smoothstep(0.35F, 1.15F, self->steep + bare) * smoothstep(0.04F, 0.25F, self->steep);
}

/* It pinches in hard rock. */
float valley_floor_half_width(const country *self, float area) {
    float root = sqrtf(area), fourth = sqrtf(root);
    float river =
        (mix(1.5F + 0.7F * self->table, 1.1F, self->young) * fourth * area / (area + FLOORED_AREA) +
         0.001F * root) *
        clamp_f(1.08F + 0.08F * self->rock - 0.08F * self->bench - self->grain, 0.35F, 1.7F);
    float ice = self->glacial * smoothstep(150, 700, self->relief) * min_f(3.2F * fourth, 900);
    return river * mix(3, 0.5F, max_f(self->young, 0.3F * self->table)) + ice;
}

/* Width goes as the root of the flow: the Amazon's 200,000 gives 5 km. */
float channel_half_width(float flow) {
    return flow < LEAST_FLOW ? 0 : 0.3F + 5.5F * sqrtf(flow);
}
