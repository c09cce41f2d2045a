#include "core/outputs/view/model.h"

#include "core/foundations/base/random.h"

static const float4 UP = {0, 0, 1, 0};

static float between(uint64_t *random, float low, float high) {
    return mix(low, high, random_part(random_next(random), 0));
}

static float4 in_ball(uint64_t *random) {
    while (true) {
        uint64_t bits = random_next(random);
        float4 point =
            2 * (float4){random_part(bits, 0), random_part(bits, 1), random_part(bits, 2), 0.5F} -
            1;
        if (dot3(point, point) <= 1)
            return point;
    }
}

static float4 level_way(double degrees) {
    double sine, cosine;
    sin_cos_degrees(degrees, &sine, &cosine);
    return (float4){(float)cosine, (float)sine};
}

/* Spreads the numbers over 0 to 1, evenly however few are taken. */
static float spread(int number) {
    return (float)fmod(0.45 + 0.754877666 * number, 1);
}

static void add_face(model *self, float4 a, float4 b, float4 c) {
    self->faces[self->face_count++] = (face){{a, b, c}, unit3(cross3(b - a, c - a))};
}

static void add_limb(model *self, float4 from, float4 to, float thick, float thin, int sides) {
    for (int i = 0; i < sides; i++) {
        float4 one = level_way(360.0 * i / sides), next = level_way(360.0 * (i + 1) / sides);
        add_face(self, from + one * thick, from + next * thick, to + next * thin);
        add_face(self, from + one * thick, to + next * thin, to + one * thin);
    }
}

static void set_leaf(model *self, int number, float4 place, float4 normal, float open) {
    float4 *bough = &self->boughs[number % MODEL_BOUGHS], bytes = unit3(normal) * 127;
    (*bough)[3] = max_f((*bough)[3], length3(place - *bough));
    self->leaves[number] = (leaf){{place[0], place[1], place[2]},
                                  {(int8_t)bytes[0], (int8_t)bytes[1], (int8_t)bytes[2]},
                                  unit_to_byte(open)};
}

static void grow_conifer(model *self, uint64_t *random) {
    float bare = between(random, 0.1F, 0.25F), width = between(random, 0.15F, 0.19F);
    add_limb(self, -0.05F * UP, 0.95F * UP, 0.011F, 0.001F, 6);
    self->main_faces = self->face_count;
    for (int bough = 0; bough < MODEL_BOUGHS; bough++) {
        float down = spread(bough);
        down *= 1.35F - 0.35F * down;
        float length = width * (0.02F + down) * between(random, 0.7F, 1.2F);
        float4 out = level_way(137.5 * bough), side = cross3(UP, out),
               root = UP * mix(1, bare + 0.05F, down);
        float droop = mix(-0.3F, 0.55F, down);
        self->boughs[bough] = root + (out - UP * droop) * (0.6F * length);
        for (int number = bough; number < MODEL_LEAVES; number += MODEL_BOUGHS) {
            float along = sqrtf(between(random, 0.02F, 1));
            float4 off = in_ball(random);
            float4 place = root + (out - UP * (droop * (1.4F - 0.5F * along))) * (along * length) +
                           side * (off[0] * length * 0.62F * (1.08F - along)) +
                           UP * (off[1] * 0.022F * (1.25F - along));
            set_leaf(self, number, place, out + 0.7F * UP + 0.7F * in_ball(random),
                     (0.25F + 0.75F * along * along) * (1 - 0.6F * down));
        }
    }
    self->leaf_radius = 0.0042F;
}

/* Clumps of leaves on a lumpy dome. */
static void grow_crown(model *self, float4 middle, float4 size, float clump, uint64_t *random) {
    float4 lobes[3];
    for (size_t i = 0; i < COUNT_OF(lobes); i++)
        lobes[i] = unit3(in_ball(random));
    for (int bough = 0; bough < MODEL_BOUGHS; bough++) {
        float rise = mix(-0.6F, 1, spread(bough)), far = between(random, 0.6F, 1);
        float4 out = level_way(137.5 * bough) * sqrtf(1 - rise * rise) + UP * rise;
        float lumps = 0.78F, radius = clump * between(random, 0.7F, 1.3F);
        for (size_t i = 0; i < COUNT_OF(lobes); i++)
            lumps += 0.3F * smoothstep(0.55F, 1, dot3(out, lobes[i]));
        self->boughs[bough] = middle + out * size * (far * lumps);
        float4 centre = self->boughs[bough];
        for (int number = bough; number < MODEL_LEAVES; number += MODEL_BOUGHS) {
            float4 off = in_ball(random);
            set_leaf(self, number, centre + off * (float4){radius, radius, 0.6F * radius},
                     out + 0.6F * off + 0.5F * UP + 0.9F * in_ball(random),
                     (0.6F + 0.4F * rise) * far * (0.85F + 0.35F * off[2]));
        }
    }
}

static void grow_broadleaf(model *self, uint64_t *random) {
    float width = between(random, 0.3F, 0.38F);
    grow_crown(self, 0.56F * UP, (float4){width, width, 0.42F}, 0.085F, random);
    float4 fork = 0.3F * UP + 0.03F * in_ball(random);
    add_limb(self, -0.05F * UP, fork, 0.016F, 0.011F, 7);
    self->main_faces = self->face_count;
    for (int bough = 0; bough < 16; bough++) {
        float4 tip = self->boughs[bough] * (float4){1, 1, 1, 0};
        add_limb(self, fork - 0.02F * UP, tip, bough < 4 ? 0.009F : 0.0045F, 0.002F, 3);
    }
    self->leaf_radius = 0.0068F;
}

static void grow_bush(model *self, uint64_t *random) {
    grow_crown(self, 0.35F * UP, (float4){0.75F, 0.75F, 0.6F}, 0.2F, random);
    self->leaf_radius = 0.014F;
}

/* A ball with flats knocked off it. */
static void grow_stone(model *self, uint64_t *random) {
    enum { ROUND = 11, RINGS = 7, FLATS = 14 };
    float4 flats[FLATS], points[RINGS + 1][ROUND];
    for (int i = 0; i < FLATS; i++) {
        flats[i] = unit3(in_ball(random));
        flats[i][3] = between(random, 0.5F, 0.8F);
    }
    for (int ring = 0; ring <= RINGS; ring++)
        for (int i = 0; i < ROUND; i++) {
            float4 slope = level_way(150.0 * ring / RINGS);
            float4 out = level_way(360.0 * (i + 0.5 * ring) / ROUND) * slope[1] + UP * slope[0];
            float radius = 1;
            for (int flat = 0; flat < FLATS; flat++)
                radius = min_f(radius, flats[flat][3] / max_f(dot3(out, flats[flat]), 0.01F));
            points[ring][i] = out * radius * (float4){1.2F, 0.9F, 0.8F} + 0.2F * UP;
        }
    for (int ring = 0; ring < RINGS; ring++)
        for (int i = 0; i < ROUND; i++) {
            const float4 *upper = points[ring], *lower = points[ring + 1];
            int next = (i + 1) % ROUND;
            if (ring > 0)
                add_face(self, upper[i], lower[i], upper[next]);
            add_face(self, upper[next], lower[i], lower[next]);
        }
    self->main_faces = self->face_count;
}

static void grow_tuft(model *self, uint64_t *random) {
    for (int blade = 0; blade < 40; blade++) {
        float4 foot = in_ball(random) * (float4){0.9F, 0.9F, 0};
        float4 side = level_way(137.5 * blade) * 0.016F;
        float4 lean = (0.25F * foot + 0.45F * in_ball(random)) * (float4){1, 1, 0};
        float tall = between(random, 0.35F, 1);
        float4 knee = foot + (0.35F * lean + 0.62F * UP) * tall;
        add_face(self, knee - side, foot - 0.1F * UP, knee + side);
        add_face(self, knee - side, knee + side, foot + (1.3F * lean + UP) * tall);
    }
    self->main_faces = 32;
}

static void find_bounds(model *self) {
    self->middle = UP * (self->kind == MODEL_STONE ? 0.2F : 0.5F);
    for (int i = 0; i < MODEL_BOUGHS && self->leaf_radius > 0; i++)
        self->reach =
            max_f(self->reach, length3(self->boughs[i] - self->middle) + self->boughs[i][3]);
    for (int i = 0; i < 3 * self->face_count; i++)
        self->reach = max_f(self->reach, length3(self->faces[i / 3].corners[i % 3] - self->middle));
}

void model_grow(model *self, model_kind kind, uint64_t seed) {
    static void (*const growers[MODEL_KIND_COUNT])(model *, uint64_t *) = {
        grow_conifer, grow_broadleaf, grow_bush, grow_stone, grow_tuft};
    self->kind = kind;
    growers[kind](self, &seed);
    find_bounds(self);
}
