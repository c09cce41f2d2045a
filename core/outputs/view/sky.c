/* What lies beyond the land. */
#include "core/foundations/base/random.h"
#include "core/foundations/sphere/cube.h"
#include "core/outputs/view/shade.h"

/* Radians. */
#define SUN_RADIUS 0.0047F

/* Each cell of a cube of this size holds one star. */
enum { STAR_CELLS = 56 };

/* Pixels. With a shorter focal length, a pixel spreads a star's light over more sky. */
#define STAR_FOCAL 500

static float4 starlight(const scene *world, float4 way) {
    vec3 direction = turn_to_planet(&world->eye, to_vec(way));
    size_t cell = cube_cell_at(STAR_CELLS, direction), row = cell / STAR_CELLS;
    uint64_t bits = seed_numbered(world->field->seed, cell);
    vec3 star = cube_direction(STAR_CELLS, (planet_face)(row / STAR_CELLS),
                               (double)(cell % STAR_CELLS) + 0.1 + 0.8 * random_part(bits, 0),
                               (double)(row % STAR_CELLS) + 0.1 + 0.8 * random_part(bits, 1));
    float pixels = (float)vec_length(vec_sub(star, direction)) * world->eye.focal;
    float rank = random_part(bits, 2) + 0.002F, share = saturate(world->eye.focal / STAR_FOCAL);
    return mix4((float4){1, 0.8F, 0.6F}, (float4){0.7F, 0.82F, 1}, random_part(bits, 3)) *
           (0.002F * share * share / rank * decay(1.8F * pixels * pixels));
}

float4 shade_heavens(const scene *world, float4 way, veil sky) {
    float off = length3(way - world->eye.sun), pixel = 1 / world->eye.focal;
    float disc = saturate((SUN_RADIUS - off) / pixel + 0.5F), out = off / SUN_RADIUS;
    float4 light = all4(60 * disc + 3 / (1 + out * out * sqrtf(out)));
    /* An eye that is used to daylight sees no stars. */
    float dark = smoothstep(0.006F, 0.0005F, brightness(sky.light));
    if (dark > 0)
        light += starlight(world, way) * dark;
    return light * sky.clear;
}
