/* A trunk's country comes from its height, relief and climate, and from broad noises that stand for
 * the rock. Each finer level inherits it, and adds chance of its own scale. */
#include "core/stages/valleys/country/country.h"

#include "core/stages/valleys/country/levels.h"

/* Metres of relief: the least, and that beyond which more counts for less. */
#define LEAST_RELIEF 85
#define GREAT_RELIEF 2000
static const threshold lowland_relief = {330, 170}, young_relief = {950, 2100},
                       alpine_relief = {1150, 2700};

/* Metres. Ground above the first gains relief, of at most a share of its height and the second. */
#define HIGH_GROUND 1400
#define HIGH_RELIEF 150
static const threshold plateau_height = {300, 900};

/* Celsius in summer, and the degrees that a metre of relief counts for with ice. */
static const threshold glacial_summer = {13, 6}, thawing_summer = {-3, 5}, dune_summer = {4, 12};
#define RELIEF_CHILL 0.002F

/* Folds show in land whose relief is the first of these metres, give or take the second. */
#define FOLDED_RELIEF 800
#define FOLDED_SPAN 650

/* Fold ridges for each time that the relief grows e-fold across a range. */
#define FOLDS_PER_FLANK 11

/* Folds for a noise of 1, so that level land has them too, and the usual metres between two. */
#define FOLDS_OF_NOISE 70
#define FOLD_WIDTH 3500

/* Uplands end in straight fronts along the folds. */
enum { FRONT_LEVEL = 3 };
#define FRONT_BENCH 0.6F
#define FOLDS_PER_FRONT 5

/* The levels between which coasts vary from cliff to beach. */
enum { CLIFFS_AFTER = 2, CLIFFS_BEFORE = 8 };

country country_from(const country_clues *clues) {
    const float *noise = clues->noises;
    float moisture = clues->moisture, arid = smoothstep(0.3F, 0.1F, moisture);
    /* High ground is cut up wherever it stands. */
    float rugged = max_f(clues->relief, min_f(1.4F * (clues->height - HIGH_GROUND),
                                              0.55F * clues->height + HIGH_RELIEF));
    rugged -= 0.45F * max_f(rugged - GREAT_RELIEF, 0);
    float young = smooth_past(young_relief, rugged * (1 + noise[0]));
    float glacial = smooth_past(glacial_summer, clues->summer - RELIEF_CHILL * clues->relief) *
                    (1 - 0.7F * arid);
    float table = smoothstep(0.21F, 0.37F,
                             noise[1] + 0.2F * arid - 0.2F * glacial +
                                 0.1F * smooth_past(plateau_height, clues->height)) *
                  (1 - young);
    float lowland = smooth_past(lowland_relief, clues->relief);
    return (country){
        {.layers = clues->height,
         .relief = LEAST_RELIEF + rugged * mix(0.3F, 0.8F, smooth_past(alpine_relief, rugged)),
         .bench = 2 * noise[2] + 0.72F + 0.8F * young - 0.3F * arid,
         .young = young,
         .table = table,
         .rock = clamp_f(3.2F * noise[3] + 0.4F * glacial - 0.3F * table, -1, 1),
         .runoff = clues->runoff * smooth_past(thawing_summer, clues->summer),
         .glacial = glacial,
         .folded = smoothstep(0, 0.12F, noise[4]) * bump(clues->relief, FOLDED_RELIEF, FOLDED_SPAN),
         .fold =
             FOLDS_PER_FLANK * (float)portable_log(clues->relief) + FOLDS_OF_NOISE * (noise[6] + 1),
         .sunken = saturate(smoothstep(-0.1F, 0.2F, noise[5]) * (1 - 0.6F * lowland) + glacial),
         .cliffed = 1.1F - 1.5F * lowland + 0.3F * table,
         .sand = smoothstep(0.16F, 0.07F, moisture) * smooth_past(dune_summer, clues->summer) *
                 lowland * smoothstep(-0.1F, 0.06F, -noise[1])}};
}

static void stir_rock(country *self, int level, uint64_t luck) {
    static const struct {
        float grain, bed, mottle;
    } stirs[STREAM_LEVELS + 1] = {[3] = {0.5F, 0, 0}, {1.2F, 0.5F, 0},  {0.9F, 0.7F, 0},
                                  {0.3F, 0.7F, 0.5F}, {0, 0.55F, 0.9F}, {0, 0.35F, 1},
                                  {0, 0, 0.7F},       {0, 0, 0.4F}};
    self->grain += stirs[level].grain * luck_part(luck, 4);
    self->mottle += stirs[level].mottle * luck_part(luck, 3);
    if (stirs[level].bed > 0)
        self->bed += stirs[level].bed *
                     bed_hardness(self->fold * FOLD_WIDTH / cell_metres(level), (uint64_t)level);
    if (level == FRONT_LEVEL)
        self->bench += FRONT_BENCH * bed_hardness(self->fold / FOLDS_PER_FRONT, FRONT_LEVEL);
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
    stir_rock(self, level, luck * 0x9E3779B97F4A7C15U);
    self->cliffed +=
        0.5F * (level > CLIFFS_AFTER && level < CLIFFS_BEFORE ? luck_part(luck, 4) : 0);
}
