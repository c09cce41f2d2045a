/* Each size is a plane wave times a complex noise. Where the noise passes through zero, a crest
 * forks or ends. */
#include "core/stages/valleys/dunes.h"

#include "core/foundations/base/random.h"
#include "core/stages/valleys/country/country.h"

/* Metres, and degrees. */
static const struct {
    double length, bearing;
    float height;
} sizes[DUNE_SIZES] = {{2100, 35, 330}, {560, 80, 95}, {210, 65, 44}, {31, 60, 4.5F}};

/* The share of each size that stands on bare ground, and the metres of sand that carry it all. */
static const struct {
    float least, height;
} crowds[DUNE_SIZES] = {{1, 1}, {0, 110}, {0.06F, 70}, {0.25F, 6}};

/* Of a crest's height: the mean of the waves, which is all that shows from far off. */
#define MEAN_SHARE 0.125F

/* Degrees by which the seed turns each bearing. */
#define VEERING 20

void dunes_init(dunes *self, uint64_t seed, const noise_kernel *kernel) {
    for (int size = 0; size < DUNE_SIZES; size++) {
        double frequency = EARTH_RADIUS / sizes[size].length, east, north;
        const planet_noise_spec drift = {
            .octaves = 2, .frequency = frequency / 2.5, .lacunarity = 2.4, .persistence = 0.42};
        fractal_init(&self->drifts[size], &drift, random_next(&seed), kernel);
        sin_cos_degrees(sizes[size].bearing + random_between(&seed, -VEERING, VEERING), &east,
                        &north);
        /* A whole number round the planet, so that the waves meet at the date line. */
        self->turns_east[size] = (double)(int64_t)(1.8 * PI * frequency * east) / 360;
        self->turns_north[size] = 1.1 * frequency * north;
    }
}

/* Nearly a sine, of an angle in turns. */
static float wave(double turns) {
    float part = (float)(turns - (double)(int64_t)turns) - 0.5F;
    float arch = 8 * part * (2 * fabsf(part) - 1);
    return arch * (0.775F + 0.225F * fabsf(arch));
}

static float dune_height(double turns, float real, float imaginary) {
    float sine = wave(turns), cosine = wave(turns + 0.25);
    float across = real * sine + imaginary * cosine, along = real * cosine - imaginary * sine;
    float size = sqrtf(across * across + along * along) + 1e-6F;
    /* A sharp crest, with a gentle back and a steep lee. */
    float crest = 1 - sqrtf(max_f(0.5F - 0.5F * along / size, 0));
    return size / (1 + 0.6F * size) * (crest + 0.13F * across / size * (1.3F - crest) * 2) * 1.3F;
}

void dunes_evaluate(const dunes *self, const direction_batch *points, double spacing, float *out) {
    float drift[3][BATCH] = {{0}};
    double longitudes[BATCH];
    for (size_t i = 0; i < points->count; i++)
        longitudes[i] = 180 + atan2_degrees(points->x[i], points->z[i]);
    memset(out, 0, BATCH * sizeof *out);
    for (int size = 0; size < DUNE_SIZES; size++) {
        double frequency = EARTH_RADIUS / sizes[size].length;
        float kept = (float)detail_kept(frequency, spacing);
        if (kept > 0)
            fractal_evaluate_triple(&self->drifts[size], points, 0, drift);
        for (size_t i = 0; i < points->count; i++) {
            double turns = self->turns_east[size] * longitudes[i] +
                           self->turns_north[size] * points->y[i] + 0x1p24;
            float share = kept > 0
                              ? mix(MEAN_SHARE, dune_height(turns, drift[0][i], drift[1][i]), kept)
                              : MEAN_SHARE;
            /* Small dunes crowd on the backs of the great, and leave the floors between nearly
             * bare. */
            out[i] += sizes[size].height * share *
                      saturate(crowds[size].least + out[i] / crowds[size].height);
        }
    }
}
