/* Splits the last level's triangles round a new node, and moves it off its straight place.
 *
 * A triangle with three mids becomes four. With fewer, the mid of its longest split edge is joined
 * to the far corner, and to the other mid if there is one. */
#include "core/stages/valleys/mesh/birth.h"

/* An edge is split if it is this many of the next level's cells long. */
#define SPLIT_LENGTH 1.42F

/* A node moves at most this share of the way to the other corners of each triangle round it. Below
 * a half, the moved corners' barycentric coordinates are diagonally dominant, so none can fold. */
#define STRAY_MAX 0.46F

/* Of an edge: how far its middle is shaken, unless a stream runs along it. */
#define SHAKE 0.1F

/* A new node's neighbours so far, and where they would be if none moved. */
typedef struct star {
    node *centre;
    float4 spokes[WAYS_MAX];
} star;

/* 0 for an edge that stays whole, and else larger for a longer one. No two of a triangle tie. */
static uint64_t split_rank(const node *a, const node *b) {
    if (a->level >= CARVED_LEVELS)
        return 1;
    float4 along = offset_between(a->place, b->place);
    float squared = dot3(along, along), least = SPLIT_LENGTH * cell_metres(a->level + 1);
    uint32_t bits;
    memcpy(&bits, &squared, sizeof bits);
    bool split = squared > least * least || a->ways >= CROWDED || b->ways >= CROWDED;
    return split ? (uint64_t)bits << 32 | (uint32_t)(a->key + b->key) : 0;
}

static float rank_squared(uint64_t rank) {
    uint32_t bits = (uint32_t)(rank >> 32);
    float squared;
    memcpy(&squared, &bits, sizeof squared);
    return squared;
}

static bool joins_far_corner(const node *corner, uint64_t rank, uint64_t left, uint64_t right) {
    if (!left || !right)
        return rank > left && rank > right;
    return corner->ways < CROWDED &&
           rank_squared(rank) > 1.1F * (rank_squared(left) + rank_squared(right));
}

node *mesh_along(valley_mesh *self, node *parent, int way) {
    node *other = born(self, mesh_near(self, parent, way));
    return split_rank(parent, other) ? mesh_mid(self, parent, way) : mesh_child(self, other);
}

static void add_spoke(star *self, const node *to, float4 offset) {
    self->spokes[self->centre->ways] = offset;
    self->centre->near[self->centre->ways++] = to->index;
}

static void stray(const star *self, vec3 straight, float4 shift) {
    const int ways = self->centre->ways;
    /* The spokes are measured along the shift and across it, in lengths that are scaled by its. */
    float4 left = leftward(straight, shift), last = self->spokes[ways - 1];
    float ahead_before = dot3(shift, last), left_before = dot3(left, last);
    float room = INFINITY;
    for (int way = 0; way < ways; way++) {
        float ahead = dot3(shift, self->spokes[way]), leftwards = dot3(left, self->spokes[way]);
        float area = ahead_before * leftwards - left_before * ahead,
              swept = max_f(leftwards, 0) - min_f(left_before, 0);
        room = min_f(area / (swept + 1e-30F), room);
        ahead_before = ahead;
        left_before = leftwards;
    }
    shift *= saturate(STRAY_MAX * room / (dot3(shift, shift) + 1e-30F));
    vec3 place = vec_step(straight, (vec3){shift[0], shift[1], shift[2]}, 1 / (double)EARTH_RADIUS);
    /* It is so nearly of length 1 that a step of Newton's method will do. */
    self->centre->place = vec_scale(place, 1.5 - 0.5 * vec_dot(place, place));
}

static float4 child_shift(const valley_mesh *self, node *made, float4 around) {
    const node *parent = &self->pool[made->parents[0]];
    if (parent->stream && parent->feeder)
        return bend_child(self, made);
    return around * (0.375F / (float)parent->ways);
}

void place_child(valley_mesh *self, node *made) {
    node *parent = &self->pool[made->parents[0]];
    float4 offsets[WAYS_MAX], around = {0};
    uint64_t ranks[WAYS_MAX] = {0};
    for (int way = 0; way < parent->ways; way++) {
        const node *next = born(self, mesh_near(self, parent, way));
        around += offsets[way] = offset_between(parent->place, next->place);
        ranks[way] = split_rank(parent, next);
    }
    star built;
    built.centre = made;
    for (int way = 0; way < parent->ways; way++) {
        int after = way_after(parent, way);
        node *first = mesh_near(self, parent, way), *second = mesh_near(self, parent, after);
        if (ranks[way])
            add_spoke(&built, mesh_mid(self, parent, way), 0.5F * offsets[way]);
        else
            add_spoke(&built, mesh_child(self, first), offsets[way]);
        if (joins_far_corner(parent, split_rank(first, second), ranks[way], ranks[after]))
            add_spoke(&built, mesh_mid(self, first, way_to(first, second->index)),
                      0.5F * (offsets[way] + offsets[after]));
    }
    stray(&built, parent->place, child_shift(self, made, around));
}

static float4 mid_shift(valley_mesh *self, const edge *on, node *made, float4 wings) {
    if (on->drains && on->high->stream)
        return bend_mid(self, on, made);
    float shake = made->level <= CARVED_LEVELS
                      ? SHAKE * mix(0.25F, 1, channelled(on->low, 2 * cell_area(made->level)))
                      : 0;
    return 0.125F * wings + shake * (luck_part(on->luck, 0) * leftward(on->low->place, on->along) +
                                     luck_part(made->key * 0x9E3779B97F4A7C15U, 4) * on->along);
}

void place_mid(valley_mesh *self, const edge *on, node *made) {
    vec3 straight = vec_scale(vec_add(on->low->place, on->high->place), 0.5);
    uint64_t rank = split_rank(on->low, on->high);
    float4 wings = {0};
    star built;
    built.centre = made;

    for (int side = 0; side < 2; side++) {
        node *from = &self->pool[made->parents[side]], *to = &self->pool[made->parents[!side]],
             *wing = born(self, mesh_near(self, from, way_after(from, made->parent_ways[side])));
        float4 ahead = (to == on->low ? 0.5F : -0.5F) * on->along,
               out = offset_between(straight, wing->place);
        uint64_t far = split_rank(to, wing), near = split_rank(from, wing);
        add_spoke(&built, mesh_child(self, to), ahead);
        if (far && !(near && joins_far_corner(to, near, rank, far)))
            add_spoke(&built, mesh_mid(self, to, way_before(to, made->parent_ways[!side])),
                      0.5F * (out + ahead));
        if (joins_far_corner(wing, rank, far, near))
            add_spoke(&built, mesh_child(self, wing), out);
        if (near && !(far && joins_far_corner(from, far, rank, near)))
            add_spoke(&built, mesh_mid(self, from, way_after(from, made->parent_ways[side])),
                      0.5F * (out - ahead));
        wings += out;
    }
    stray(&built, straight, mid_shift(self, on, made, wings));
}
