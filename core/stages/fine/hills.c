/* Hills with gullies down their sides, and hummocks, which have none. */
#include "core/foundations/noise/erosion.h"
#include "core/stages/fine/pattern.h"

/* This many octaves are plain noise. The rest are gullies, which run down what is there already. */
enum { MASSIFS = 2 };

static double hills_steepness(int level, double cell) {
    static const double steepness[] = {0.028, 0.055, 0.065, 0.07, 0.065,
                                       0.055, 0.045, 0.036, 0.028};
    (void)cell;
    return level < (int)COUNT_OF(steepness) ? steepness[level] : 0.022;
}

static void raise_massifs(const pattern_state *self, const direction_batch *points, double spacing,
                          float *heights) {
    fractal massifs = self->lattice;
    massifs.count = min_i(massifs.count, MASSIFS);
    fractal_evaluate(&massifs, points, spacing, heights);
}

static void find_slopes(const pattern_state *self, const direction_batch *points, double spacing,
                        const float *heights, float slopes[3][BATCH]) {
    const double step = 0.01 / self->lattice.frequencies[0];
    for (int axis = 0; axis < 3; axis++) {
        direction_batch moved = *points;
        double *along = axis == 0 ? moved.x : axis == 1 ? moved.y : moved.z;
        for (size_t i = 0; i < points->count; i++)
            along[i] += step;
        raise_massifs(self, &moved, spacing, slopes[axis]);
        for (size_t i = 0; i < points->count; i++)
            slopes[axis][i] = (slopes[axis][i] - heights[i]) * (float)(2 / step);
    }
}

static fractal gullies_of(const fractal *lattice) {
    fractal gullies = *lattice;
    gullies.count = max_i(lattice->count - MASSIFS, 0);
    for (int level = 0; level < gullies.count; level++) {
        gullies.octaves[level] = lattice->octaves[level + MASSIFS];
        gullies.frequencies[level] = lattice->frequencies[level + MASSIFS];
        gullies.weights[level] = lattice->weights[level + MASSIFS];
    }
    return gullies;
}

static void draw_hills(const pattern_state *self, const direction_batch *points, double spacing,
                       layer_values *out) {
    float slopes[3][BATCH];
    raise_massifs(self, points, spacing, out->height);
    const fractal gullies = gullies_of(&self->lattice);
    if (pattern_kept(self, MASSIFS, spacing) == 0)
        return;
    gully_batch carved;
    find_slopes(self, points, spacing, out->height, slopes);
    gullies_evaluate(&gullies, points, spacing, slopes, &carved);
    const float per_height = 1 / (float)self->lattice.weights[0];
    for (size_t i = 0; i < points->count; i++) {
        /* The basins between the massifs have filled. */
        float bold = 0.15F + 0.85F * smoothstep(-0.45F, 0.15F, out->height[i] * per_height);
        out->height[i] += carved.height[i] * bold;
        out->marks[MARK_CREST][i] = out->marks[MARK_SHADE][i] = carved.crest[i] * bold;
    }
}

const pattern hills_pattern = {PLANET_NOISE_SIMPLEX, 1, 2.1, 1, 1, hills_steepness, draw_hills};

static double hummocks_steepness(int level, double cell) {
    (void)level;
    (void)cell;
    return 0.06;
}

/* Each octave is rough where the one before is high, which leaves smooth hollows between. */
static void draw_hummocks(const pattern_state *self, const direction_batch *points, double spacing,
                          layer_values *out) {
    lattice_batch placed;
    float below[BATCH], noise[BATCH], kept;
    fractal_evaluate(&self->broad, points, 0, below);
    self->lattice.kernel->place(&self->lattice.frame, points, &placed);
    for (int level = 0; (kept = pattern_kept(self, level, spacing)) > 0; level++) {
        float weight = kept * (float)self->lattice.weights[level];
        pattern_noise(self, &placed, level, 1, 0, noise);
        for (size_t i = 0; i < points->count; i++) {
            float value = clamp_f(noise[i], -1, 1) * clamp_f(0.9F + 1.8F * below[i], 0.2F, 1.8F);
            out->height[i] += weight * value;
            out->marks[MARK_SHADE][i] += 0.5F * kept * value;
            below[i] = 0.7F * below[i] + 0.7F * noise[i];
        }
    }
}

const pattern hummocks_pattern = {PLANET_NOISE_SIMPLEX, 1, 2, 1, 1.8F, hummocks_steepness,
                                  draw_hummocks};
