/* The four lattice noises, one vector of points at a time. Part of the kernel. */
#ifndef CORE_FOUNDATIONS_KERNEL_BASIS_H
#define CORE_FOUNDATIONS_KERNEL_BASIS_H

#include "core/foundations/kernel/lanes.h"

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

/* A simplex's corner: its key, a point's true offset from it, and how near the point is. */
typedef struct simplex_corner {
    words key;
    floats x, y, z;
    floats fall; /* 0.5 less the squared distance, or 0: any wider reach would leave steps */
} simplex_corner;

/* The corner one step along each axis that is `moved`, from one with this key and offset. */
INLINE simplex_corner corner_beyond(cell_point from, const truths moved[3], int way, floats fall) {
    uint32_t sign = (uint32_t)way;
    words key = add_word_where(moved[0], from.key, sign * STEP_X);
    key = add_word_where(moved[2], add_word_where(moved[1], key, sign * STEP_Y), sign * STEP_Z);
    return (simplex_corner){key, add_where(moved[0], from.x, (float)-way),
                            add_where(moved[1], from.y, (float)-way),
                            add_where(moved[2], from.z, (float)-way), lanes_max(fall, splat(0))};
}

/* The axis with the greatest coordinate and that with the least: one each, even in a tie. */
INLINE void rank_axes(cell_point p, truths greatest[3], truths least[3]) {
    truths x_y = at_least(p.x, p.y), y_z = at_least(p.y, p.z), x_z = at_least(p.x, p.z);
    greatest[0] = (truths)(x_y & x_z);
    greatest[1] = (truths)(y_z & ~x_y);
    greatest[2] = (truths) ~(x_z | y_z);
    least[0] = (truths) ~(x_y | x_z);
    least[1] = (truths)(x_y & ~y_z);
    least[2] = (truths)(x_z & y_z);
}

/* How the corners' falls are found. The quick way steps along both of two tied axes, to a false
 * corner, which does no harm while it has the true one's fall: in a tie that is 0. */
typedef enum simplex_care {
    SIMPLEX_QUICK,    /* one squared distance gives the other three, with twice the rounding */
    SIMPLEX_DELICATE, /* each is worked out */
    SIMPLEX_NEEDLED   /* each is worked out, false corners' too, so that a tie makes a needle */
} simplex_care;

/* For a point in skewed coordinates. */
INLINE void simplex_corners(cell_point p, simplex_care care, simplex_corner corners[4]) {
    floats sum = p.x + p.y + p.z, unskew = sum * (1.0F / 6) - 0.25F;
    floats x = p.x - unskew, y = p.y - unskew, z = p.z - unskew;
    floats squared = x * x + y * y + z * z, fall = 0.5F - squared;
    floats most = lanes_max(lanes_max(p.x, p.y), p.z), least = lanes_min(lanes_min(p.x, p.y), p.z);
    truths up[] = {at_least(p.x, most), at_least(p.y, most), at_least(p.z, most)};
    truths down[] = {at_least(least, p.x), at_least(least, p.y), at_least(least, p.z)};
    if (care == SIMPLEX_DELICATE)
        rank_axes(p, up, down);
    words last = p.key + (STEP_X + STEP_Y + STEP_Z);
    corners[0] = (simplex_corner){p.key, x, y, z, lanes_max(fall, splat(0))};
    corners[1] = (simplex_corner){last, x - 0.5F, y - 0.5F, z - 0.5F,
                                  lanes_max(add_exact_product(sum, 0.5F, fall), splat(0))};
    corners[2] = corner_beyond((cell_point){p.key, x + 1.0F / 6, y + 1.0F / 6, z + 1.0F / 6}, up, 1,
                               add_exact_product(most, 2, -add_exact_product(sum, 0.5F, squared)));
    corners[3] = corner_beyond((cell_point){last, x - 2.0F / 3, y - 2.0F / 3, z - 2.0F / 3}, down,
                               -1, add_exact_product(least, -2, sum - squared));
#pragma GCC unroll 3
    for (simplex_corner *c = corners + 1; c < corners + 4; c++)
        if (care != SIMPLEX_QUICK)
            c->fall = lanes_max((0.5F - c->x * c->x) - (c->y * c->y + c->z * c->z), splat(0));
}

INLINE floats simplex_term(simplex_corner c) {
    return c.fall * c.fall * (c.fall * gradient_dot(c.key, c.x, c.y, c.z));
}

/* Scaled by 2^31, like the gradients. */
INLINE floats simplex_noise(cell_point p, simplex_care care) {
    simplex_corner corners[4];
    simplex_corners(p, care, corners);
    return simplex_term(corners[0]) + simplex_term(corners[1]) + simplex_term(corners[2]) +
           simplex_term(corners[3]);
}

/* Three unrelated simplex noises for little more than one: each reads the gradient another way. */
INLINE void triple_noise(cell_point p, simplex_care care, floats out[3]) {
    simplex_corner corners[4];
    simplex_corners(p, care, corners);
    out[0] = out[1] = out[2] = splat(0);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const simplex_corner c = corners[i];
        words hash = scramble(c.key);
        floats weight = c.fall * c.fall * c.fall;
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
    simplex_corner corners[4];
    simplex_corners(p, SIMPLEX_QUICK, corners);
    floats c = splat(0), s = c, total = c;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        floats weight = corners[i].fall * corners[i].fall;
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

/* The distance to the nearest site, less its mean; one site per cell. Sites outside the 27 cells
 * searched are at least 1 away, so capping the distance at 1 keeps it continuous. */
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
    return lanes_sqrt(nearest) - 0.52F;
}

#endif
