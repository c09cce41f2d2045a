#include "core/stages/valleys/country/country.h"

#include "core/stages/valleys/country/levels.h"

/* Fold ridges for each time that the relief grows e-fold across a range. */
#define FOLDS_PER_FLANK 11

/* Folds for a noise of 1, so that level land has them too, and the usual metres between two. */
#define FOLDS_OF_NOISE 70
#define FOLD_WIDTH 3500

/* Uplands end in straight fronts along the folds. */
enum { FRONT_LEVEL = 3 };
#define FRONT_BENCH 0.6F
#define FOLDS_PER_FRONT 5

country country_from(const country_clues *clues) {
    const float *noise = clues->noises;
    float moisture = clues->moisture, arid = smoothstep(0.3F, 0.1F, moisture);
    /* High ground is cut up wherever it stands. */
    float rugged =
        max_f(clues->relief, min_f(1.4F * (clues->height - 1400), 0.55F * clues->height + 150));
    rugged -= 0.45F * max_f(rugged - 2000, 0);
    float young = smoothstep(950, 2100, rugged * (1 + noise[0]));
    float glacial = smoothstep(13, 6, clues->summer - 0.002F * clues->relief) * (1 - 0.7F * arid);
    float table = smoothstep(0.21F, 0.37F,
                             noise[1] + 0.2F * arid - 0.2F * glacial +
                                 0.1F * smoothstep(300, 900, clues->height)) *
                  (1 - young);
    float lowland = smoothstep(330, 170, clues->relief);
    return (country){
        {.layers = clues->height,
         .relief = 85 + rugged * mix(0.3F, 0.8F, smoothstep(1150, 2700, rugged)),
         .bench = 2 * noise[2] + 0.72F + 0.8F * young - 0.3F * arid,
         .young = young,
         .table = table,
         .rock = clamp_f(3.2F * noise[3] + 0.4F * glacial - 0.3F * table, -1, 1),
         .runoff = clues->runoff * smoothstep(-3, 5, clues->summer),
         .glacial = glacial,
         .folded = smoothstep(0, 0.12F, noise[4]) * bump(clues->relief, 800, 650),
         .fold =
             FOLDS_PER_FLANK * (float)portable_log(clues->relief) + FOLDS_OF_NOISE * (noise[6] + 1),
         .sunken = saturate(smoothstep(-0.1F, 0.2F, noise[5]) * (1 - 0.6F * lowland) + glacial),
         .cliffed = 1.1F - 1.5F * lowland + 0.3F * table,
         .sand = smoothstep(0.16F, 0.07F, moisture) * smoothstep(4, 12, clues->summer) * lowland *
                 smoothstep(-0.1F, 0.06F, -noise[1])}};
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
    self->cliffed += 0.5F * (level > 2 && level < 8 ? luck_part(luck, 4) : 0);
}
