/* Dunes and ridges. Each octave is a set of rows round an axis of its own, bent by a noise. */
#include "core/stages/fine/pattern.h"

/* Which row each point is in, and how far across it, from 0 to 1. */
typedef struct rows {
    uint32_t number[BATCH];
    float across[BATCH];
} rows;

static void find_rows(const direction_batch *points, vec3 axis, double frequency,
                      const float *bends, rows *out) {
    for (size_t i = 0; i < points->count; i++) {
        /* The offset keeps it positive. */
        double at = (vec_dot(batch_get(points, i), axis) + 1) * frequency + 16 + bends[i];
        int32_t whole = (int32_t)at;
        out->number[i] = (uint32_t)whole;
        out->across[i] = (float)(at - whole);
    }
}

/* The share of a dune's width that is its slip face, and of its height that is its mean. */
#define SLIP 0.22F
#define MEAN_RISE 0.47F

static double dunes_steepness(int level, double cell) {
    (void)cell;
    return level == 0 ? 0.085 : 0.05;
}

/* Smaller dunes ride on the backs of larger ones. */
static void draw_dunes(const pattern_state *self, const direction_batch *points, double spacing,
                       layer_values *out) {
    const fractal *lattice = &self->lattice;
    lattice_batch placed;
    rows found;
    float bends[BATCH], noise[BATCH], open[BATCH], kept;
    fractal_evaluate(&self->broad, points, 0, open);
    for (size_t i = 0; i < points->count; i++)
        open[i] = smoothstep(-0.15F, 0.15F, open[i] + self->density - 0.5F);
    lattice->kernel->place(&lattice->frame, points, &placed);
    for (int level = 0; (kept = pattern_kept(self, level, spacing)) > 0; level++) {
        float weight = kept * (float)lattice->weights[level];
        pattern_noise(self, &placed, level, 0.25F, 1, bends);
        pattern_noise(self, &placed, level, 1, 2, noise);
        for (size_t i = 0; i < points->count; i++)
            bends[i] = 1.3F * bends[i] + 0.3F * noise[i];
        find_rows(points, vec_unit(vec_step(self->ways[0], self->ways[1 + level], 0.45)),
                  lattice->frequencies[level], bends, &found);
        pattern_noise(self, &placed, level, 0.5F, 3, noise);
        for (size_t i = 0; i < points->count; i++) {
            float up = found.across[i] * (1 / (1 - SLIP)),
                  down = (1 - found.across[i]) * (1 / SLIP);
            float rise = min_f(up * up * (2.2F - 1.2F * min_f(up, 1)), down * (0.7F + 0.3F * down));
            float tall = open[i] * saturate(0.65F + 1.1F * noise[i]);
            out->height[i] += weight * tall * (rise - MEAN_RISE);
            out->marks[MARK_SHADE][i] += kept * tall * (rise - MEAN_RISE);
            open[i] *= 1 - tall * (1 - saturate(6 * min_f(1 - up, up)));
        }
    }
}

const pattern dunes_pattern = {PLANET_NOISE_PERLIN, 1, 5, 2, 0.6F, dunes_steepness, draw_dunes};

/* The widest ridge's half width, in cells. */
#define RIDGE 0.13F

/* The tallest of Europa's are some 300 m: this, in radii. */
#define TALLEST_RIDGE 3e-4

/* Rows in a radius. Closer ones are less stained. */
#define STAINED_FREQUENCY 60

static double ridges_steepness(int level, double cell) {
    (void)level;
    return min_d(0.16 * RIDGE, TALLEST_RIDGE / cell);
}

/* Two crests with a crack between them, as where an ice shell has opened and closed. */
static void draw_ridges(const pattern_state *self, const direction_batch *points, double spacing,
                        layer_values *out) {
    const fractal *lattice = &self->lattice;
    lattice_batch placed;
    rows found;
    float bends[BATCH], lengths[BATCH], kept;
    lattice->kernel->place(&lattice->frame, points, &placed);
    for (int level = 0; (kept = pattern_kept(self, level, spacing)) > 0; level++) {
        float weight = kept * (float)lattice->weights[level], density = self->density;
        float stain =
            kept *
            (0.25F + 0.75F * saturate(STAINED_FREQUENCY / (float)lattice->frequencies[level]));
        pattern_noise(self, &placed, level, 0.25F, 1, bends);
        pattern_noise(self, &placed, level, 0.5F, 2, lengths);
        for (size_t i = 0; i < points->count; i++)
            bends[i] = 0.9F * bends[i] + 0.08F * lengths[i];
        find_rows(points, self->ways[level], lattice->frequencies[level], bends, &found);
        for (size_t i = 0; i < points->count; i++) {
            uint32_t bits = (found.number[i] + lattice->octaves[level].seed) * 0x9E3779B9U;
            bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
            float luck = (float)(int32_t)(bits >> 22) * 0x1p-10F,
                  middle = 0.2F + 0.6F * (float)(int32_t)(bits >> 12 & 1023) * 0x1p-10F;
            float size = saturate(1.5F * density - 0.8F * luck + 1.2F * lengths[i]);
            float off = fabsf(found.across[i] - middle) / (RIDGE * (0.35F + 0.65F * size));
            float flank = saturate((1 - off) * (1 / 0.72F));
            out->height[i] +=
                weight * size * min_f(flank * (0.4F + 0.6F * flank), 0.25F + 2.7F * off);
            out->marks[MARK_SHADE][i] += stain * size * bump(off, 0, 1.4F);
        }
    }
}

const pattern ridges_pattern = {PLANET_NOISE_PERLIN, 0.5 / RIDGE, 1.6, 6, 1,
                                ridges_steepness,    draw_ridges};
