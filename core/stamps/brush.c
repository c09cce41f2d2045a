#include "core/stamps/brush.h"

#include <stdlib.h>

#include "core/base/random.h"
#include "core/noise/erosion.h"

enum { BRUSH_SIZE = 128 };

/* A texel's place, from -1 to 1, and noises of about -0.5 to 0.5 there. */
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
    return cone * (0.35F + 0.65F * cone) +
           0.5F * at->gullies * min_f(2 * cone, 1) * (1 - 0.6F * cone);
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
    return min_f(cone * cone * (1 + 0.35F * at->gullies),
                 0.6F + 0.45F * smoothstep(0.05F, 0.17F, round)) +
           0.12F * at->gullies * bump(round, 0.5F, 0.42F);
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

static float (*const shapes[])(const dab *) = {mountain, ridge,  mesa, volcano,
                                               crater,   canyon, dune, hill};

/* The noises are read off a small patch of a sphere, where -1 to 1 spans a fifth of a radian. */
static void draw_row(planet_brush kind, const fractal noises[2], int row, uint16_t *out) {
    bool linear = kind == PLANET_BRUSH_RIDGE || kind == PLANET_BRUSH_CANYON;
    direction_batch points;
    float broad[3][BATCH], slope[3][BATCH] = {0}, y = (2.0F * (float)row + 1) / BRUSH_SIZE - 1,
                           x[BRUSH_SIZE];
    gully_batch carved;
    for (size_t i = 0; i < BRUSH_SIZE; i++) {
        x[i] = (2.0F * (float)i + 1) / BRUSH_SIZE - 1;
        batch_set(&points, i, vec_unit((vec3){0.1 * x[i], 0.1 * y, 1}));
        float pull = linear ? 0 : -60 / sqrtf(x[i] * x[i] + y * y + 0.02F);
        slope[0][i] = linear ? 60 : pull * x[i];
        slope[1][i] = pull * y;
    }
    batch_seal(&points, BRUSH_SIZE);
    fractal_evaluate_triple(&noises[0], &points, 0, broad);
    gullies_evaluate(&noises[1], &points, 0, slope, &carved);
    for (size_t i = 0; i < BRUSH_SIZE; i++) {
        float radius = sqrtf(x[i] * x[i] + y * y);
        const dab at = {x[i],        y,           radius * (1 + 0.75F * broad[2][i]),
                        broad[0][i], broad[1][i], carved.height[i]};
        out[i] = (uint16_t)(32767 * (1 + clamp_f(shapes[kind](&at) * smoothstep(1, 0.85F, radius),
                                                 -1, 1)) +
                            0.5F);
    }
}

planet_status brush_init(brush *self, planet_brush kind, const planet_image *image, uint64_t seed,
                         const noise_kernel *kernel) {
    self->zero = image ? 0 : 32767.0F / UINT16_MAX;
    self->scale = image ? 1 : 1 / self->zero;
    if (image)
        return pyramid_init(&self->image, image);
    fractal noises[2];
    uint16_t samples[BRUSH_SIZE][BRUSH_SIZE];
    fractal_init(
        &noises[0],
        &(planet_noise_spec){.octaves = 3, .frequency = 11, .lacunarity = 2.3, .persistence = 0.42},
        seed_numbered(seed, kind), kernel);
    fractal_init(
        &noises[1],
        &(planet_noise_spec){.octaves = 3, .frequency = 38, .lacunarity = 2.1, .persistence = 0.48},
        seed_numbered(~seed, kind), kernel);
    for (int row = 0; row < BRUSH_SIZE; row++)
        draw_row(kind, noises, row, samples[row]);
    return pyramid_init(&self->image,
                        &(planet_image){BRUSH_SIZE, BRUSH_SIZE, 1, (const uint16_t *)samples});
}

stamp stamp_place(vec3 centre, vec3 heading, double size) {
    double sine, cosine;
    sin_cos_degrees(size / 2, &sine, &cosine);
    return (stamp){.centre = centre,
                   .right = vec_scale(vec_cross(heading, centre), cosine / sine),
                   .down = vec_scale(heading, -cosine / sine),
                   .radius = (float)(sine / cosine)};
}

double stamp_reach(const stamp *self) {
    double squares = (double)self->radius * self->radius, root = sqrt(1 + squares);
    return 1.00001 * sqrt(2 * squares / (root * (root + 1)));
}

bool stamp_is_whole(const stamp *self, double spacing) {
    return !self->brush || (spacing < 0.49 * self->radius &&
                            pyramid_level(&self->brush->image,
                                          1.001 * spacing * self->brush->image.levels[0].width /
                                              (2 * self->radius)) == 0);
}
