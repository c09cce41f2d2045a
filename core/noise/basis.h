/* The four lattice noises, one vector of points at a time. Part of the kernel. */
#ifndef CORE_NOISE_BASIS_H
#define CORE_NOISE_BASIS_H

#include "core/noise/lanes.h"

/* A lattice node's key is the seed plus these steps along each axis. */
#define STEP_X 0x8DA6B343U
#define STEP_Y 0xD8163841U
#define STEP_Z 0x4F1BBCDDU

/* A point as the key of its cell's lowest corner and its offset from the cell's middle. */
typedef struct cell_point {
    words key;
    floats x, y, z; /* -0.5 to 0.5 */
} cell_point;

INLINE words scramble(words key) {
    return (key ^ (key >> 15)) * 0x2C1B3C6DU;
}

/* One of three numbers in -2^31 to 2^31 held in a hash: no table, so no gather. */
INLINE floats hash_part(words hash, int part) {
    return to_floats((ints)(hash << (10 * part)));
}

INLINE floats gradient_dot(words key, floats x, floats y, floats z) {
    words hash = scramble(key);
    return hash_part(hash, 0) * x + hash_part(hash, 1) * y + hash_part(hash, 2) * z;
}

/* For a point in skewed coordinates: each corner's key, and the point's true offset from it. */
INLINE void simplex_corners(cell_point p, cell_point corners[4]) {
    floats unskew = (p.x + p.y + p.z) * (1.0F / 6) - 0.25F;
    floats x = p.x - unskew, y = p.y - unskew, z = p.z - unskew;
    truths xy = at_least(p.x, p.y), yz = at_least(p.y, p.z), xz = at_least(p.x, p.z);
    truths x_most = xy & xz, y_most = ~xy & yz, z_not_most = yz | xz;
    truths x_not_least = xy | xz, y_least = xy & ~yz, z_least = yz & xz;
    const floats stay1 = splat(1.0F / 6), move1 = splat(-5.0F / 6);
    const floats stay2 = splat(1.0F / 3), move2 = splat(-2.0F / 3);
    const words step_x = splat_word(STEP_X), step_y = splat_word(STEP_Y),
                step_z = splat_word(STEP_Z);
    words last = p.key + (STEP_X + STEP_Y + STEP_Z);
    corners[0] = (cell_point){p.key, x, y, z};
    corners[1] = (cell_point){last, x - 0.5F, y - 0.5F, z - 0.5F};
    corners[2] = (cell_point){p.key + pick_word(x_most, step_x, pick_word(y_most, step_y, step_z)),
                              x + pick(x_most, move1, stay1), y + pick(y_most, move1, stay1),
                              z + pick(z_not_most, stay1, move1)};
    corners[3] = (cell_point){last - pick_word(z_least, step_z, pick_word(y_least, step_y, step_x)),
                              x + pick(x_not_least, move2, stay2), y + pick(y_least, stay2, move2),
                              z + pick(z_least, stay2, move2)};
}

/* A squared reach of 0.5 is the largest that leaves no step between simplices. */
INLINE floats falloff(cell_point corner) {
    return lanes_max((0.5F - corner.x * corner.x) - (corner.y * corner.y + corner.z * corner.z),
                     splat(0));
}

INLINE floats simplex_term(cell_point corner) {
    floats fall = falloff(corner);
    return fall * fall * (fall * gradient_dot(corner.key, corner.x, corner.y, corner.z));
}

/* Scaled by 2^31, like the gradients. */
INLINE floats simplex_noise(cell_point p) {
    cell_point corners[4];
    simplex_corners(p, corners);
    return simplex_term(corners[0]) + simplex_term(corners[1]) + simplex_term(corners[2]) +
           simplex_term(corners[3]);
}

/* Three unrelated simplex noises for little more than one: each reads the gradient another way. */
INLINE void triple_noise(cell_point p, floats out[3]) {
    cell_point corners[4];
    simplex_corners(p, corners);
    out[0] = out[1] = out[2] = splat(0);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const cell_point c = corners[i];
        words hash = scramble(c.key);
        floats fall = falloff(c), weight = fall * fall * fall;
        floats a = hash_part(hash, 0), b = hash_part(hash, 1), d = hash_part(hash, 2);
        out[0] += weight * (a * c.x + b * c.y + d * c.z);
        out[1] += weight * (b * c.x + d * c.y - a * c.z);
        out[2] += weight * (d * c.x - a * c.y - b * c.z);
    }
}

/* Adding this leaves the nearest whole number in a float's low bits. */
#define ROUNDER 0x1.8p23F

/* An eighth of a sine, near enough, from two parabolas. */
INLINE floats wave(floats turns) {
    floats part = turns - ((turns + ROUNDER) - ROUNDER), size = lanes_abs(part);
    return part * (1 - (size + size));
}

/* Stripes that repeat along `across`, from waves of random phase at the corners. The cosine and
 * sine have unit length except where the waves cancel. */
INLINE void stripe_noise(cell_point p, const floats across[3], floats *cosine, floats *sine) {
    cell_point corners[4];
    simplex_corners(p, corners);
    floats c = splat(0), s = c, total = c;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        floats fall = falloff(corners[i]), weight = fall * fall;
        floats phase = across[0] * corners[i].x + across[1] * corners[i].y +
                       across[2] * corners[i].z + hash_part(scramble(corners[i].key), 0) * 0x1p-32F;
        c += weight * wave(phase + 0.25F);
        s += weight * wave(phase);
        total += weight;
    }
    floats per_length = 1 / lanes_max(lanes_sqrt(c * c + s * s), total * (0.7F / 8));
    *cosine = c * per_length;
    *sine = s * per_length;
}

INLINE floats quintic(floats t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/* Perlin noise when the corners hold gradients, else value noise. Scaled by 2^31. */
INLINE floats cube_noise(cell_point p, int gradients) {
    floats corners[8];
#pragma GCC unroll 8
    for (unsigned corner = 0; corner < 8; corner++) {
        unsigned i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
        words key = p.key + (i * STEP_X + j * STEP_Y + k * STEP_Z);
        corners[corner] = gradients ? gradient_dot(key, p.x + (0.5F - (float)i),
                                                   p.y + (0.5F - (float)j), p.z + (0.5F - (float)k))
                                    : hash_part(scramble(key), 0);
    }
    floats u = quintic(p.x + 0.5F), v = quintic(p.y + 0.5F), w = quintic(p.z + 0.5F);
    floats near =
        lanes_mix(lanes_mix(corners[0], corners[1], u), lanes_mix(corners[2], corners[3], u), v);
    floats far =
        lanes_mix(lanes_mix(corners[4], corners[5], u), lanes_mix(corners[6], corners[7], u), v);
    return lanes_mix(near, far, w);
}

/* The distance to the nearest site, one site per cell. Sites outside the 27 cells searched are at
 * least 1 away, so capping the distance at 1 keeps it continuous. */
INLINE floats cellular_noise(cell_point p) {
    floats nearest = splat(1);
    for (int k = -1; k <= 1; k++)
        for (int j = -1; j <= 1; j++)
#pragma GCC unroll 3
            for (int i = -1; i <= 1; i++) {
                words hash = scramble(
                    p.key + ((uint32_t)i * STEP_X + (uint32_t)j * STEP_Y + (uint32_t)k * STEP_Z));
                floats x = hash_part(hash, 0) * 0x1p-32F + ((float)i - p.x);
                floats y = hash_part(hash, 1) * 0x1p-32F + ((float)j - p.y);
                floats z = hash_part(hash, 2) * 0x1p-32F + ((float)k - p.z);
                nearest = lanes_min(nearest, x * x + y * y + z * z);
            }
    return lanes_sqrt(nearest);
}

#endif
