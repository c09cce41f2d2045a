/* Built once per instruction set, with KERNEL_<set> defined and KERNEL naming the result. */
#include "core/foundations/kernel/kernel.h"
#include "core/foundations/kernel/crater.h"
#include "core/foundations/kernel/inner_normals.h"
#include "core/foundations/kernel/lookup.h"

static void place(const lattice_frame *frame, const direction_batch *restrict in,
                  lattice_batch *restrict out) {
    size_t count = out->count = divide_up(in->count, BATCH_LANES) * BATCH_LANES;
    const lattice_frame own = *frame;
    for (size_t i = 0; i < count; i++) {
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            double coordinate = vec_dot(own.axes[axis], batch_get(in, i)) + own.origin[axis];
            float high = keep_12_bits((float)coordinate);
            out->high[axis][i] = high;
            out->low[axis][i] = (float)(coordinate - high);
        }
    }
}

INLINE floats split_axis(const lattice_batch *points, size_t i, int axis, const octave *level,
                         bool fine, words *cell) {
    floats high = load(&points->high[axis][i]);
    floats rest = load(&points->low[axis][i]) * level->scale + level->offset[axis];
    float scale = level->scale;
    ints whole = {0};
    if (fine) {
        whole = to_ints(high * scale);
        high = add_exact_product(high, scale, -to_floats(whole));
    }
    floats rounded = (fine ? high + rest : add_exact_product(high, scale, rest)) + ROUNDER;
    floats back = ROUNDER - rounded;
    *cell = (words)rounded + (words)whole;
    return (fine ? high + back : add_exact_product(high, scale, back)) + rest;
}

typedef struct cell_batch {
    _Alignas(64) float key[BATCH];
    float x[BATCH], y[BATCH], z[BATCH];
} cell_batch;

/* A pass of its own: short loops keep more iterations in flight than one long one. */
INLINE void find_cells(const lattice_batch *restrict points, octave level, bool fine,
                       cell_batch *restrict cells) {
    for (size_t i = 0; i < points->count; i += LANES) {
        words x, y, z;
        store(&cells->x[i], split_axis(points, i, 0, &level, fine, &x));
        store(&cells->y[i], split_axis(points, i, 1, &level, fine, &y));
        store(&cells->z[i], split_axis(points, i, 2, &level, fine, &z));
        store(&cells->key[i], (floats)(x * STEP_X + y * STEP_Y + z * STEP_Z + level.seed));
    }
}

static void place_octave(const lattice_batch *points, const octave *level, cell_batch *cells) {
    if (level->fine)
        find_cells(points, *level, true, cells);
    else
        find_cells(points, *level, false, cells);
}

INLINE cell_point cell_at(const cell_batch *cells, size_t i) {
    return (cell_point){(words)load(&cells->key[i]), load(&cells->x[i]), load(&cells->y[i]),
                        load(&cells->z[i])};
}

INLINE void add_to(float *sum, floats value) {
    store(sum, load(sum) + value);
}

INLINE void evaluate(const cell_batch *restrict cells, size_t count, planet_noise noise,
                     simplex_care care, float *restrict values) {
    for (size_t i = 0; i < count; i += LANES) {
        cell_point p = cell_at(cells, i);
        store(&values[i], noise == PLANET_NOISE_SIMPLEX ? simplex_noise(p, care)
                          : noise == PLANET_NOISE_CELLULAR
                              ? cellular_noise(p)
                              : cube_noise(p, noise == PLANET_NOISE_PERLIN));
    }
}

/* The gain goes into the limit and the weight, where it costs nothing. */
INLINE void accumulate(const float *restrict values, size_t count, float gain,
                       planet_fractal fractal, float weight, float *restrict sum) {
    float limit = 1 / gain;
    weight *= fractal == PLANET_FRACTAL_RIDGED ? gain * gain : gain;
    for (size_t i = 0; i < count; i += LANES) {
        floats value = lanes_limit(load(&values[i]), limit);
        if (fractal != PLANET_FRACTAL_FBM)
            value = lanes_abs(value);
        if (fractal == PLANET_FRACTAL_RIDGED)
            value = (limit - value) * (limit - value);
        add_to(&sum[i], value * weight);
    }
}

static void add_single(const lattice_batch *points, const octave *level, const octave_shape *shape,
                       simplex_care care, float weight, float *sum) {
    cell_batch cells;
    _Alignas(64) float values[BATCH];
    size_t count = points->count;
    place_octave(points, level, &cells);

    /* Constant arguments give each case a loop of its own. */
    if (shape->noise == PLANET_NOISE_SIMPLEX && care == SIMPLEX_DELICATE)
        evaluate(&cells, count, PLANET_NOISE_SIMPLEX, SIMPLEX_DELICATE, values);
    else if (shape->noise == PLANET_NOISE_SIMPLEX && care == SIMPLEX_NEEDLED)
        evaluate(&cells, count, PLANET_NOISE_SIMPLEX, SIMPLEX_NEEDLED, values);
    else if (shape->noise == PLANET_NOISE_SIMPLEX)
        evaluate(&cells, count, PLANET_NOISE_SIMPLEX, SIMPLEX_QUICK, values);
    else if (shape->noise == PLANET_NOISE_PERLIN)
        evaluate(&cells, count, PLANET_NOISE_PERLIN, SIMPLEX_QUICK, values);
    else if (shape->noise == PLANET_NOISE_VALUE)
        evaluate(&cells, count, PLANET_NOISE_VALUE, SIMPLEX_QUICK, values);
    else
        evaluate(&cells, count, PLANET_NOISE_CELLULAR, SIMPLEX_QUICK, values);

    if (shape->fractal == PLANET_FRACTAL_FBM)
        accumulate(values, count, shape->gain, PLANET_FRACTAL_FBM, weight, sum);
    else
        accumulate(values, count, shape->gain, shape->fractal, weight, sum);
}

static void add_octave(const lattice_batch *points, const octave *level, const octave_shape *shape,
                       float weight, float *sum) {
    add_single(points, level, shape, level->delicate ? SIMPLEX_DELICATE : SIMPLEX_QUICK, weight,
               sum);
}

static void add_needled_octave(const lattice_batch *points, const octave *level,
                               const octave_shape *shape, float weight, float *sum) {
    add_single(points, level, shape, level->delicate ? SIMPLEX_NEEDLED : SIMPLEX_QUICK, weight,
               sum);
}

INLINE void add_triple(const lattice_batch *points, const octave *level, simplex_care care,
                       float weight, float (*sums)[BATCH]) {
    cell_batch cells;
    place_octave(points, level, &cells);
    for (size_t i = 0, count = points->count; i < count; i += LANES) {
        floats values[3];
        triple_noise(cell_at(&cells, i), care, values);
        add_to(&sums[0][i], values[0] * weight);
        add_to(&sums[1][i], values[1] * weight);
        add_to(&sums[2][i], values[2] * weight);
    }
}

static void add_triple_octave(const lattice_batch *points, const octave *level, float weight,
                              float (*sums)[BATCH]) {
    add_triple(points, level, SIMPLEX_DELICATE, weight, sums);
}

static void add_needled_triple_octave(const lattice_batch *points, const octave *level,
                                      float weight, float (*sums)[BATCH]) {
    add_triple(points, level, SIMPLEX_NEEDLED, weight, sums);
}

static void add_gully_octave(const lattice_batch *points, const octave *level,
                             const gully_weights *given, gully_batch *restrict land) {
    const gully_weights weights = *given;
    cell_batch cells;
    place_octave(points, level, &cells);
    for (size_t i = 0, count = points->count; i < count; i += LANES) {
        floats across[3], cosine, sine;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            int next = (axis + 1) % 3, last = (axis + 2) % 3;
            across[axis] = load(&land->up[next][i]) * load(&land->slope[last][i]) -
                           load(&land->up[last][i]) * load(&land->slope[next][i]);
        }
        /* On level ground, where downhill has no meaning, the stripes widen into plain noise. */
        floats scale =
            GULLIES_PER_CELL / lanes_sqrt(across[0] * across[0] + across[1] * across[1] +
                                          across[2] * across[2] + weights.level * weights.level);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            across[axis] *= scale;
        stripe_noise(cell_at(&cells, i), across, &cosine, &sine);

        /* Sharp at crest and floor; the margin keeps rounding out of the roots. */
        floats open = load(&land->open[i]), half = 0.5F * cosine;
        floats value = open * (lanes_sqrt(0.501F + half) - lanes_sqrt(0.501F - half));
        add_to(&land->height[i], value * weights.height);
        add_to(&land->crest[i], value * weights.crest);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            add_to(&land->slope[axis][i], across[axis] * (sine * open * -weights.slope));
        store(&land->open[i],
              (0.6F + 0.4F * open) * lanes_min(0.45F + 1.2F * (sine * sine), splat(1)));
    }
}

static void add_crater_octave(const lattice_batch *points, const octave *level,
                              const crater_weights *given, crater_batch *restrict land) {
    const crater_weights weights = *given;
    cell_batch cells;
    place_octave(points, level, &cells);
    for (size_t i = 0, count = points->count; i < count; i += LANES) {
        crater_site site = {
            .up = {load(&land->up[0][i]), load(&land->up[1][i]), load(&land->up[2][i])},
            .stretch = 1 + load(&land->wobble[i])};
        add_craters(cell_at(&cells, i), &weights, &site);
        add_to(&land->height[i],
               lanes_min(lanes_max(site.height, splat(-CRATER_PILE)), splat(CRATER_PILE / 2)) *
                   weights.height);
        add_to(&land->shade[i], site.shade * weights.shade);
    }
}

static const noise_kernel needled = {place,
                                     add_needled_octave,
                                     add_needled_triple_octave,
                                     add_gully_octave,
                                     add_crater_octave,
                                     place_on_cube,
                                     read_raster,
                                     inner_normals,
                                     &needled,
                                     LANES > 4};

extern const noise_kernel KERNEL;
const noise_kernel KERNEL = {
    place,         add_octave,  add_triple_octave, add_gully_octave, add_crater_octave,
    place_on_cube, read_raster, inner_normals,     &needled,         LANES > 4};
