/* Boulders, in fields. Each cell of a lattice may hold a block, which shows where the ground cuts
 * it. */
#include "core/foundations/base/random.h"
#include "core/stages/fine/pattern.h"

enum { SIDES = 7 };

/* Of the largest block, in cells. */
#define RADIUS 0.42F

static double steepness(int level, double cell) {
    (void)level;
    (void)cell;
    return 0.8 * RADIUS;
}

/* 0 to 1, from the nth twelve bits. */
static float part(uint64_t bits, int n) {
    return (float)(bits >> 12 * n & 4095) * 0x1p-12F;
}

/* 0 to 1, at a place in a cell. */
static float block_height(const pattern_state *self, uint64_t bits, vec3 place) {
    float size = 0.5F + 0.5F * part(bits, 1), radius = RADIUS * size;
    vec3 offset = {part(bits, 2) - 0.5, part(bits, 3) - 0.5, part(bits, 4) - 0.5};
    offset = vec_scale(vec_step(place, offset, 2 * radius - 1), 1 / radius);
    double squares = vec_dot(offset, offset);
    if (squares >= 1)
        return 0;
    double out = sqrt(squares);
    for (uint64_t side = 0; side < SIDES; side++)
        out = max_d(out, 1.45 * vec_dot(offset, self->ways[(bits + side * 9) % FACETS]));
    float inside = saturate(1 - (float)out),
          tilt = (float)vec_dot(offset, self->ways[(bits >> 6) % FACETS]);
    return size * min_f(2.8F * inside, 0.45F + 0.5F * inside + 0.2F * tilt);
}

static void draw(const pattern_state *self, const direction_batch *points, double spacing,
                 layer_values *out) {
    const fractal *lattice = &self->lattice;
    float fields[3][BATCH], kept;
    fractal_evaluate_triple(&self->broad, points, 0, fields);
    for (int level = 0; (kept = pattern_kept(self, level, spacing)) > 0; level++) {
        float weight = kept * (float)lattice->weights[level];
        const vec3 *axes = lattice->frame.rotation;
        for (size_t i = 0; i < points->count; i++) {
            vec3 point = vec_scale(batch_get(points, i), lattice->frequencies[level]);
            vec3 at = {vec_dot(point, axes[0]), vec_dot(point, axes[1]), vec_dot(point, axes[2])};
            const vec3 cell = {floor(at.x + 0.5), floor(at.y + 0.5), floor(at.z + 0.5)};
            uint64_t bits = lattice->octaves[level].seed +
                            (uint64_t)(int64_t)cell.x * 0xD6E8FEB86659FD93U +
                            (uint64_t)(int64_t)cell.y * 0xA0761D6478BD642FU +
                            (uint64_t)(int64_t)cell.z * 0xE7037ED1A0B428DBU;
            bits = random_next(&bits);
            float share = self->density * (0.06F + 0.94F * smoothstep(-0.05F, 0.3F, fields[0][i]));
            /* At the edge of a field they sink into the ground, so that none is cut in two. */
            float there = saturate(10 * (share - part(bits, 0)));
            if (there == 0)
                continue;
            float height = there * block_height(self, bits, vec_sub(at, cell));
            out->height[i] += weight * height;
            out->marks[MARK_SHADE][i] += kept * saturate(6 * height);
        }
    }
}

const pattern boulders_pattern = {PLANET_NOISE_PERLIN, 0.5 / RADIUS, 2.1, 2, 1, steepness, draw};
