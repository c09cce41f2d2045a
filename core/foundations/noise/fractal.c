#include "core/foundations/noise/fractal.h"

#include <string.h>

#include "core/foundations/base/random.h"

/* Measured: the gain gives each noise a deviation near 0.3, and `means` is
 * what each fractal's shaping then averages. */
static const struct {
    float gain, means[PLANET_FRACTAL_COUNT];
} calibration[PLANET_NOISE_COUNT] = {
    [PLANET_NOISE_SIMPLEX] = {30.0F * 0x1p-31F, {0, 0.619F, 0.232F}},
    [PLANET_NOISE_PERLIN] = {1.5F * 0x1p-31F, {0, 0.622F, 0.230F}},
    [PLANET_NOISE_VALUE] = {0.75F * 0x1p-31F, {0, 0.595F, 0.248F}},
    [PLANET_NOISE_CELLULAR] = {1.7F, {0, 0.609F, 0.238F}},
};

/* Folding narrows an octave's spread; these bring it back to fbm's. */
static const double fold_gains[PLANET_FRACTAL_COUNT] = {1, 1.2, 1.7};

/* A seeded rotation keeps the lattice from lining up with the planet's axes. */
static void choose_frame(lattice_frame *frame, const planet_noise_spec *spec, uint64_t *random) {
    vec3 x = random_direction(random);
    vec3 y = vec_unit(vec_cross(x, random_direction(random)));
    const vec3 axes[3] = {x, y, vec_cross(x, y)};
    /* Simplex cells are smaller than cubes: widen them so that a frequency means one size. */
    bool simplex = spec->noise == PLANET_NOISE_SIMPLEX;
    double frequency = spec->frequency * (simplex ? 0.7 : 1);
    vec3 skew = vec_scale(vec_add(vec_add(axes[0], axes[1]), axes[2]), simplex ? 1.0 / 3 : 0);
    for (int axis = 0; axis < 3; axis++) {
        frame->axes[axis] = vec_scale(vec_add(axes[axis], skew), frequency);
        frame->rotation[axis] = axes[axis];
        frame->origin[axis] = random_between(random, -0.5, 0.5) * frequency;
    }
}

void fractal_init(fractal *self, const planet_noise_spec *spec, uint64_t seed,
                  const noise_kernel *kernel) {
    self->kernel = kernel;
    choose_frame(&self->frame, spec, &seed);
    self->shape = (octave_shape){spec->noise, spec->fractal, calibration[spec->noise].gain};
    self->shape_mean = calibration[spec->noise].means[spec->fractal];
    self->shape_reach = max_f(self->shape_mean, 1 - self->shape_mean);

    double scale = 1, weight = 1, total = 0;
    self->count = 0;
    for (int i = 0; i < spec->octaves && detail_kept(spec->frequency * scale, 0) > 0; i++) {
        octave *level = &self->octaves[self->count++];
        level->scale = keep_12_bits((float)scale);
        level->seed = (uint32_t)random_next(&seed);
        for (int axis = 0; axis < 3; axis++)
            level->offset[axis] = (float)random_between(&seed, -0.5, 0.5);
        self->frequencies[i] = spec->frequency * scale;
        level->fine = self->frequencies[i] > 1024;
        level->delicate = i < 4 && spec->octaves > 12;
        self->weights[i] = weight;
        total += weight;
        scale *= spec->lacunarity;
        weight *= spec->persistence;
    }
    for (int i = 0; i < self->count; i++)
        self->weights[i] *= fold_gains[spec->fractal] / total;
}

void fractal_evaluate(const fractal *self, const direction_batch *points, double spacing,
                      float *out) {
    lattice_batch placed;
    memset(out, 0, divide_up(points->count, BATCH_LANES) * BATCH_LANES * sizeof *out);
    if (self->count == 0 || detail_kept(self->frequencies[0], spacing) == 0)
        return;
    self->kernel->place(&self->frame, points, &placed);
    float total = 0;
    /* Finest first, so that small terms are not rounded away one by one. */
    for (int i = self->count - 1; i >= 0; i--) {
        float weight = fractal_weight(self, i, spacing);
        /* Any less changes nothing, and could make slow subnormal numbers. */
        if (weight > 0x1p-60F)
            self->kernel->add_octave(&placed, &self->octaves[i], &self->shape, weight, out);
        total += weight;
    }
    float mean = total * self->shape_mean;
    if (mean != 0)
        for (size_t i = 0; i < placed.count; i++)
            out[i] -= mean;
}

void fractal_evaluate_triple(const fractal *self, const direction_batch *points, double spacing,
                             float out[3][BATCH]) {
    lattice_batch placed;
    self->kernel->place(&self->frame, points, &placed);
    for (int channel = 0; channel < 3; channel++)
        memset(out[channel], 0, placed.count * sizeof(float));
    for (int i = self->count - 1; i >= 0; i--) {
        float weight = fractal_weight(self, i, spacing);
        if (weight > 0)
            self->kernel->add_triple_octave(&placed, &self->octaves[i], weight * self->shape.gain,
                                            out);
    }
}

void fractal_displace(const fractal *self, const direction_batch *points, double distance,
                      direction_batch *out) {
    float shift[3][BATCH];
    fractal_evaluate_triple(self, points, 0, shift);
    for (size_t i = 0; i < points->count; i++)
        batch_set(out, i,
                  vec_step(batch_get(points, i), (vec3){shift[0][i], shift[1][i], shift[2][i]},
                           distance));
    batch_seal(out, points->count);
}

void fractal_rotate(const fractal *self, const direction_batch *points, float up[3][BATCH]) {
    size_t count = divide_up(points->count, BATCH_LANES) * BATCH_LANES;
    for (int axis = 0; axis < 3; axis++)
        for (size_t i = 0; i < count; i++)
            up[axis][i] = (float)vec_dot(self->frame.rotation[axis], batch_get(points, i));
}

void fractal_taper(fractal *self, double frequency) {
    for (int i = 1; i < self->count; i++)
        if (self->frequencies[i] > frequency)
            self->weights[i] =
                min_d(self->weights[i],
                      self->weights[i - 1] * self->frequencies[i - 1] / self->frequencies[i]);
}

double fractal_reach(const fractal *self) {
    return fractal_omitted(self, INFINITY);
}

double fractal_omitted(const fractal *self, double spacing) {
    double sum = 0;
    for (int i = 0; i < self->count; i++)
        sum += self->weights[i] *
               (detail_kept(self->frequencies[i], 0) - detail_kept(self->frequencies[i], spacing));
    return sum * self->shape_reach;
}

void warped_fractal_init(warped_fractal *self, const planet_noise_spec *spec, uint64_t seed,
                         const noise_kernel *kernel) {
    fractal_init(&self->base, spec, seed, kernel);
    self->distance = spec->warp / spec->frequency;
    const planet_noise_spec shift = {
        .octaves = 2, .frequency = spec->frequency, .lacunarity = 2.3, .persistence = 0.45};
    fractal_init(&self->shift, &shift, seed_numbered(seed, 0), kernel);
}

const direction_batch *warped_points(const warped_fractal *self, const direction_batch *points,
                                     direction_batch *room) {
    if (self->distance == 0)
        return points;
    fractal_displace(&self->shift, points, self->distance, room);
    return room;
}

void warped_fractal_evaluate(const warped_fractal *self, const direction_batch *points,
                             double spacing, float *out) {
    direction_batch moved;
    fractal_evaluate(&self->base, warped_points(self, points, &moved), spacing, out);
}
