/* Built once per instruction set, with KERNEL_<set> defined and KERNEL naming the result. */
#include "core/noise/kernel.h"
#include "core/noise/basis.h"

static void place(const lattice_frame *frame, const direction_batch *restrict in,
                  lattice_batch *restrict out) {
    size_t count = out->count = divide_up(in->count, BATCH_LANES) * BATCH_LANES;
    for (int axis = 0; axis < 3; axis++) {
        vec3 along = frame->axes[axis];
        double origin = frame->origin[axis];
        for (size_t i = 0; i < count; i++) {
            double coordinate = vec_dot(along, batch_get(in, i)) + origin;
            float high = keep_12_bits((float)coordinate);
            out->high[axis][i] = high;
            out->low[axis][i] = (float)(coordinate - high);
        }
    }
}

/* Adding this leaves the nearest whole number in a float's low bits. */
#define ROUNDER 0x1.8p23F

INLINE floats split_axis(const lattice_batch *points, size_t i, int axis, const octave *level,
                         bool fine, words *cell) {
    floats exact = load(&points->high[axis][i]) * level->scale;
    floats rest = load(&points->low[axis][i]) * level->scale + level->offset[axis];
    ints whole = {0};
    if (fine) {
        whole = to_ints(exact);
        exact -= to_floats(whole);
    }
    floats rounded = (exact + rest) + ROUNDER;
    *cell = (words)rounded + (words)whole;
    return (exact - (rounded - ROUNDER)) + rest;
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

INLINE void evaluate(const cell_batch *restrict cells, size_t count, planet_noise noise,
                     float *restrict values) {
    for (size_t i = 0; i < count; i += LANES) {
        cell_point p = {(words)load(&cells->key[i]), load(&cells->x[i]), load(&cells->y[i]),
                        load(&cells->z[i])};
        store(&values[i], noise == PLANET_NOISE_SIMPLEX ? simplex_noise(p)
                          : noise == PLANET_NOISE_CELLULAR
                              ? cellular_noise(p)
                              : cube_noise(p, noise == PLANET_NOISE_PERLIN));
    }
}

INLINE void accumulate(const float *restrict values, size_t count, octave_shape shape,
                       planet_fractal fractal, float weight, float *restrict sum) {
    for (size_t i = 0; i < count; i += LANES) {
        floats value = load(&values[i]) * shape.gain + shape.bias;
        value = lanes_min(lanes_max(value, splat(-1)), splat(1));
        if (fractal != PLANET_FRACTAL_FBM)
            value = lanes_abs(value);
        if (fractal == PLANET_FRACTAL_RIDGED)
            value = (1 - value) * (1 - value);
        store(&sum[i], load(&sum[i]) + value * weight);
    }
}

static void add_octave(const lattice_batch *points, const octave *level, const octave_shape *shape,
                       float weight, float *sum) {
    cell_batch cells;
    _Alignas(64) float values[BATCH];
    size_t count = points->count;
    if (level->fine)
        find_cells(points, *level, true, &cells);
    else
        find_cells(points, *level, false, &cells);

    /* Constant arguments give each case a loop of its own. */
    if (shape->noise == PLANET_NOISE_SIMPLEX)
        evaluate(&cells, count, PLANET_NOISE_SIMPLEX, values);
    else if (shape->noise == PLANET_NOISE_PERLIN)
        evaluate(&cells, count, PLANET_NOISE_PERLIN, values);
    else if (shape->noise == PLANET_NOISE_VALUE)
        evaluate(&cells, count, PLANET_NOISE_VALUE, values);
    else
        evaluate(&cells, count, PLANET_NOISE_CELLULAR, values);

    if (shape->fractal == PLANET_FRACTAL_FBM)
        accumulate(values, count, *shape, PLANET_FRACTAL_FBM, weight, sum);
    else
        accumulate(values, count, *shape, shape->fractal, weight, sum);
}

extern const noise_kernel KERNEL;
const noise_kernel KERNEL = {place, add_octave};
