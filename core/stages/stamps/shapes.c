#include "core/stages/stamps/shapes.h"

#include "core/foundations/base/random.h"
#include "core/foundations/noise/erosion.h"

/* The noises are read off a small patch of a sphere, where the disc's radius is this
 * many radians. */
#define PATCH 0.1

/* A place, from -1 to 1, and noises of about -0.5 to 0.5 there. */
typedef struct dab {
    float x, y;
    float radius; /* with a ragged edge */
    float broad, other, gullies;
} dab;

static float squared(float x) {
    return x * x;
}

static float mountain(const dab *at) {
    float cone = saturate(1 - at->radius / 0.92F);
    return cone * (0.33F + 0.6F * cone) +
           0.5F * at->gullies * min_f(2 * cone, 1) * (1 - 0.75F * cone);
}

static float ridge(const dab *at) {
    float along = bump(at->y, 0, 1.02F),
          flank = saturate(1 - fabsf(at->x + 0.5F * at->broad) / (0.12F + 0.36F * along));
    return along * (flank * (0.5F + 0.5F * flank) * (0.8F + 0.7F * at->other) +
                    0.4F * at->gullies * min_f(2.5F * flank, 1));
}

static float mesa(const dab *at) {
    float edge = at->radius + 0.25F * at->other - 0.12F * at->gullies;
    return 0.3F * squared(smoothstep(0.95F, 0.4F, edge)) + 0.25F * smoothstep(0.66F, 0.6F, edge) +
           0.42F * smoothstep(0.53F, 0.47F, edge) +
           0.03F * at->broad * smoothstep(0.6F, 0.4F, edge);
}

static float volcano(const dab *at) {
    float round = mix(sqrtf(at->x * at->x + at->y * at->y), at->radius, 0.4F),
          cone = saturate((0.95F - round) / 0.8F);
    float flank = 0.9F * cone * cone * (1 + 0.3F * at->gullies),
          bowl = 0.55F + 0.45F * smoothstep(0.03F, 0.2F, round * (1 + 0.3F * at->gullies));
    return min_f(flank, bowl) + 0.12F * at->gullies * bump(round, 0.5F, 0.42F);
}

static float crater(const dab *at) {
    float out = mix(sqrtf(at->x * at->x + at->y * at->y), at->radius, 0.15F) / 0.55F,
          apron = saturate((1.75F - out) / 0.75F);
    return min_f(max_f(1.35F * out * out - 1.05F, -0.85F), 0.3F * apron * apron * apron) +
           0.3F * bump(out, 0, 0.2F) + 0.08F * at->gullies * min_f(apron, out);
}

static float canyon(const dab *at) {
    float along = bump(at->y, 0, 1),
          across = fabsf(at->x + 0.8F * at->broad) + 0.12F * at->gullies + 0.3F * (1 - along);
    return -0.3F * smoothstep(0.33F, 0.27F, across) - 0.35F * smoothstep(0.24F, 0.17F, across) -
           0.35F * smoothstep(0.15F, 0.03F, across);
}

/* Rows of gentle windward slopes and steep slip faces. */
static float dune(const dab *at) {
    float rows = 3.5F * (at->y + 0.4F * at->broad + 0.12F * at->other) + 16,
          part = rows - (float)(int)rows;
    return min_f(smoothstep(0, 0.9F, part), (1 - part) / 0.22F) * bump(at->radius, 0, 1) *
           (0.8F + 0.8F * at->other);
}

static float hill(const dab *at) {
    return bump(sqrtf(at->x * at->x + at->y * at->y), 0, 1);
}

static float (*const shapes[SHAPE_COUNT])(const dab *) = {mountain, ridge,  mesa, volcano,
                                                          crater,   canyon, dune, hill};

void shape_init(brush_shape *self, planet_brush kind, uint64_t seed, const noise_kernel *kernel) {
    self->kind = kind;
    fractal_init(
        &self->broad,
        &(planet_noise_spec){.octaves = 3, .frequency = 11, .lacunarity = 2.3, .persistence = 0.42},
        seed_numbered(seed, kind), kernel);
    fractal_init(
        &self->gullies,
        &(planet_noise_spec){.octaves = 7, .frequency = 38, .lacunarity = 2.1, .persistence = 0.43},
        seed_numbered(~seed, kind), kernel);
}

void shape_draw(const brush_shape *self, const float *x, const float *y, size_t count,
                double spacing, float *heights) {
    bool linear = self->kind == PLANET_BRUSH_RIDGE || self->kind == PLANET_BRUSH_CANYON;
    direction_batch points;
    float broad[3][BATCH], slope[3][BATCH] = {0};
    gully_batch carved;
    for (size_t i = 0; i < count; i++) {
        batch_set(&points, i, vec_unit((vec3){PATCH * x[i], PATCH * y[i], 1}));
        float pull = linear ? 0 : -60 / sqrtf(x[i] * x[i] + y[i] * y[i] + 0.02F);
        slope[0][i] = linear ? 60 : pull * x[i];
        slope[1][i] = pull * y[i];
    }
    batch_seal(&points, count);
    fractal_evaluate_triple(&self->broad, &points, 0, broad);
    gullies_evaluate(&self->gullies, &points, PATCH * spacing, slope, &carved);
    for (size_t i = 0; i < count; i++) {
        float radius = sqrtf(x[i] * x[i] + y[i] * y[i]);
        const dab at = {x[i],        y[i],        radius * (1 + 0.75F * broad[2][i]),
                        broad[0][i], broad[1][i], carved.height[i]};
        heights[i] = clamp_f(shapes[self->kind](&at) * smoothstep(1, 0.85F, radius), -1, 1);
    }
}
