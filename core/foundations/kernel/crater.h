/* One octave of craters, a vector of points at a time. Part of the kernel.
 *
 * Each lattice cell holds a point. Those within SLAB of the surface make craters, which reach at
 * most one cell, so the 27 cells round a point hold all that touch it. */
#ifndef CORE_FOUNDATIONS_KERNEL_CRATER_H
#define CORE_FOUNDATIONS_KERNEL_CRATER_H

#include "core/foundations/kernel/basis.h"
#include "core/foundations/kernel/kernel.h"

#define SLAB 0.4F
#define CRATER_REACH 0.9F

INLINE floats lanes_saturate(floats value) {
    return lanes_min(lanes_max(value, splat(0)), splat(1));
}

/* 0 to 1. */
INLINE floats hash_share(words hash, int part) {
    return hash_part(hash, part) * 0x1p-32F + 0.5F;
}

/* -1 on the floor to 0.25 on the rim, at `out` radii from the middle. */
INLINE floats crater_profile(floats out, floats age, float complexity) {
    floats apron = lanes_saturate((2.2F - out) * (1 / 1.2F)),
           peak = lanes_saturate(1 - out * out * 16);
    floats bowl = lanes_max(1.25F * out * out - 1, splat(-1 + 0.42F * complexity)) +
                  (0.42F * complexity) * peak * peak;
    apron = 0.25F * apron * apron * apron;
    /* A minimum, the more rounded the older the crater. */
    floats soft = 0.06F + 0.5F * age, close = lanes_max(soft - lanes_abs(bowl - apron), splat(0));
    return lanes_min(bowl, apron) - close * close / (4 * soft);
}

/* Streaks along the direction (x, y, z) from the middle. */
INLINE floats crater_rays(floats x, floats y, floats z, floats phase) {
    floats streaks = wave(1.3F * x + 0.6F * y + phase) + wave(2.9F * y - 1.1F * z + 2 * phase) +
                     wave(3.7F * z + 3.1F * x + 3 * phase);
    return lanes_saturate(0.12F + 3.4F * streaks);
}

typedef struct crater_site {
    floats up[3], stretch;
    floats height, shade;
} crater_site;

INLINE void add_crater(words hash, const floats offset[3], floats squares,
                       const crater_weights *weights, crater_site *site) {
    floats radial = offset[0] * site->up[0] + offset[1] * site->up[1] + offset[2] * site->up[2];
    /* How far the cell's point is off the surface: the same from wherever it is seen. */
    floats off = radial + squares * weights->curvature;
    words traits = scramble(hash + STEP_X);
    floats present = lanes_saturate((SLAB - lanes_abs(off)) * 12) *
                     lanes_saturate((weights->density - hash_share(traits, 0)) * 4096);
    floats distance = lanes_sqrt(lanes_max(squares - off * off, splat(1e-12F))),
           age = hash_share(traits, 1), large = hash_share(traits, 2);
    floats fresh = lanes_saturate(1 - age * 9),
           size = (0.45F + 0.55F * large * large) * (1 - 0.45F * fresh);
    floats out = distance * site->stretch / (size * (CRATER_WIDEST / 2)),
           within = lanes_saturate(1 - distance * (1 / CRATER_REACH));
    present *= lanes_saturate(within * 10);
    site->height +=
        present * size * (1 - 0.72F * age) * crater_profile(out, age, weights->complexity);
    floats per_distance = 1 / distance, splash = lanes_saturate(1.9F - 0.9F * out);
    floats rays = crater_rays(offset[0] * per_distance, offset[1] * per_distance,
                              offset[2] * per_distance, large * 8);
    site->shade += present * (fresh * lanes_max(splash, rays * within) +
                              0.12F * (1 - age) * lanes_saturate(1 - 3 * lanes_abs(out - 0.95F)));
}

INLINE void add_craters(cell_point p, const crater_weights *weights, crater_site *site) {
    for (int k = -1; k <= 1; k++)
        for (int j = -1; j <= 1; j++)
            for (int i = -1; i <= 1; i++) {
                words hash = scramble(
                    p.key + ((uint32_t)i * STEP_X + (uint32_t)j * STEP_Y + (uint32_t)k * STEP_Z));
                const floats offset[3] = {hash_part(hash, 0) * 0x1p-32F + ((float)i - p.x),
                                          hash_part(hash, 1) * 0x1p-32F + ((float)j - p.y),
                                          hash_part(hash, 2) * 0x1p-32F + ((float)k - p.z)};
                floats squares =
                    offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
                /* Lanes out of reach add exactly nothing, so skipping them changes no bit. */
                if (any(at_least(splat(1), squares)))
                    add_crater(hash, offset, squares, weights, site);
            }
}

#endif
