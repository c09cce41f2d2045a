/* Splits the last level's triangles round a new node, and moves it off its straight place.
 *
 * A triangle with three mids becomes four. With fewer, the mid of its longest split edge is joined
 * to the far corner, and to the other mid if there is one. */
#include "core/stages/valleys/mesh/birth.h"
#include "core/stages/valleys/mesh/fours.h"

/* An edge is split if it is this many of the next level's cells long. */
#define SPLIT_LENGTH 1.42F

/* A corner is obtuse where its far side's square is this many times the sum of the others'. */
#define OBTUSE 1.1F

/* A node moves at most this share of the way to the other corners of each triangle round it. Below
 * a half, the moved corners' barycentric coordinates are diagonally dominant, so none can fold. */
#define STRAY_MAX 0.46F

/* Of an edge: how far its middle is shaken, unless a stream runs along it. */
#define SHAKE 0.1F

/* Finer levels shake a smooth hillside by only this share of that, or it would be dimpled. */
enum { LAST_SHAKEN_LEVEL = 9 };
#define SMOOTH_SHAKE 0.25F

/* A node's `cuts`. Each triangle has that node as its centre, and then a first and a second corner.
 * These say which edges have a mid, and which corner is joined to the mid across from it. */
enum {
    FIRST_SPOKE = 1,
    RIM = 2,
    SECOND_SPOKE = 4,
    SECOND_JOINS = 8,
    CENTRE_JOINS = 16,
    FIRST_JOINS = 32
};
enum { EVERY_EDGE = FIRST_SPOKE | RIM | SECOND_SPOKE };

/* A new node's neighbours so far, and where they would be if none moved. */
typedef struct star {
    int ways;
    float4 spokes[WAYS_MAX + 5];
} star;

typedef struct side {
    float squared; /* its length */
    uint64_t rank; /* 0 if it stays whole, and else larger for a longer one. No two sides tie. */
} side;

static inline side side_between(const node *a, const node *b, float least) {
    float4 along = offset_between(a, b);
    float squared = dot3(along, along);
    uint32_t bits;
    memcpy(&bits, &squared, sizeof bits);
    uint64_t split = (squared > least * least) | (a->ways >= CROWDED) | (b->ways >= CROWDED);
    return (side){squared, ((uint64_t)bits << 32 | (uint32_t)(a->key + b->key)) & -split};
}

/* The sides are in the order of their bits, and each lies across from its corner. Of three that
 * are split, the longest is joined only to a corner that is obtuse and not crowded. */
static inline uint8_t cut_triangle(const side sides[3], const node *const across[3]) {
    unsigned split =
        (unsigned)((sides[0].rank != 0) | (sides[1].rank != 0) << 1 | (sides[2].rank != 0) << 2);
    unsigned longest = sides[1].rank > sides[0].rank;
    longest += (2 - longest) * (sides[2].rank > sides[longest].rank);
    static const uint8_t others[] = {1, 2, 0, 1};
    unsigned obtuse = (sides[longest].squared > OBTUSE * (sides[others[longest]].squared +
                                                          sides[others[longest + 1]].squared)) &
                      (across[longest]->ways < CROWDED);
    unsigned joins = (split != 0) & ((split != EVERY_EDGE) | obtuse);
    return (uint8_t)(split | joins * SECOND_JOINS << longest);
}

static void find_cuts(valley_mesh *self, node *centre) {
    const int ways = centre->ways;
    for (int way = 0; way < ways; way++)
        born(self, mesh_near(self, centre, way));
    centre->cut = true;
    memset(centre->cuts, EVERY_EDGE, sizeof centre->cuts);
    if (centre->level >= CARVED_LEVELS)
        return;
    float least = SPLIT_LENGTH * cell_metres(centre->level + 1);
    const node *second = mesh_near(self, centre, 0);
    side second_spoke = side_between(centre, second, least);
    for (int way = ways; way-- > 0;) {
        const node *first = mesh_near(self, centre, way);
        const side sides[] = {side_between(centre, first, least),
                              side_between(first, second, least), second_spoke};
        centre->cuts[way] = cut_triangle(sides, (const node *[]){second, centre, first});
        second = first;
        second_spoke = sides[0];
    }
}

/* Of a born node. Its neighbours are then born too. */
static inline const uint8_t *cuts_of(valley_mesh *self, node *centre) {
    if (!centre->cut)
        find_cuts(self, centre);
    return centre->cuts;
}

node *mesh_along(valley_mesh *self, node *parent, int way) {
    return cuts_of(self, parent)[way] & FIRST_SPOKE
               ? mesh_mid(self, parent, way)
               : mesh_child(self, mesh_near(self, parent, way));
}

static inline void add_spoke(star *self, node *centre, const node *to, float4 offset) {
    self->spokes[self->ways] = offset;
    centre->near[self->ways++] = to->index;
}

/* The share of a shift that a star's centre can make, times the square of its length. */
static inline float room_in(star *self, float4 shift, float4 left) {
    /* Triangles are measured four at a time, and round again to fill the last four. */
    for (int way = 0; way < 5; way++)
        self->spokes[self->ways + way] = self->spokes[way];
    const float4 none = {0}, last = self->spokes[self->ways - 1];
    float4 room = none + INFINITY, ahead = none + dot3(last, shift),
           lefts = none + dot3(last, left);
    for (int way = 0; way < max_i(self->ways, 8); way += 4) {
        const vectors4 spokes = vectors4_load(&self->spokes[way]);
        float4 earlier_ahead = ahead, earlier_lefts = lefts;
        ahead = vectors4_dot(spokes, shift);
        lefts = vectors4_dot(spokes, left);
        float4 left_before = lag4(earlier_lefts, lefts),
               area = lag4(earlier_ahead, ahead) * lefts - left_before * ahead;
        room = min4(area / (max4(lefts, none) - min4(left_before, none) + 1e-30F), room);
    }
    return min_f(min_f(room[0], room[1]), min_f(room[2], room[3]));
}

static void stray(star *self, node *centre, vec3 straight, float4 shift) {
    centre->ways = (uint8_t)self->ways;
    float room = room_in(self, shift, leftward(straight, shift));
    shift *= saturate(STRAY_MAX * room / (dot3(shift, shift) + 1e-30F));
    vec3 place = vec_step(straight, (vec3){shift[0], shift[1], shift[2]}, 1 / (double)EARTH_RADIUS);
    /* It is so nearly of length 1 that a step of Newton's method will do. */
    set_place(centre, vec_scale(place, 1.5 - 0.5 * vec_dot(place, place)));
}

static float4 child_shift(const valley_mesh *self, node *made, float4 around) {
    const node *parent = &self->pool[made->parents[0]];
    if (parent->stream && parent->feeder)
        return bend_child(self, made);
    return around * (RING_SHARE / (float)parent->ways);
}

void place_child(valley_mesh *self, node *made) {
    node *parent = &self->pool[made->parents[0]];
    const uint8_t *cuts = cuts_of(self, parent);
    float4 around = {0};
    star built;
    built.ways = 0;
    for (int way = 0, ways = parent->ways; way < ways; way++) {
        node *first = mesh_near(self, parent, way);
        float4 offset = offset_between(parent, first);
        around += offset;
        if (cuts[way] & FIRST_SPOKE)
            add_spoke(&built, made, mesh_mid(self, parent, way), 0.5F * offset);
        else
            add_spoke(&built, made, mesh_child(self, first), offset);
        if (!(cuts[way] & CENTRE_JOINS))
            continue;
        const node *second = mesh_near(self, parent, way_after(parent, way));
        add_spoke(&built, made, mesh_mid(self, first, way_to(first, second->index)),
                  0.5F * (offset + offset_between(parent, second)));
    }
    stray(&built, made, parent->place, child_shift(self, made, around));
}

static float4 mid_shift(valley_mesh *self, const edge *on, node *made, float4 wings) {
    if (on->drains && on->high->stream)
        return bend_mid(self, on, made);
    float shake = made->level <= CARVED_LEVELS ? SHAKE : 0;
    if (made->level > LAST_SHAKEN_LEVEL)
        shake *= mix(SMOOTH_SHAKE, 1, channelled(on->low, 2 * cell_area(made->level)));
    return WING_SHARE * wings +
           shake * (luck_part(on->luck, 0) * leftward(on->low->place, on->along) +
                    luck_part(made->key * 0x9E3779B97F4A7C15U, 4) * on->along);
}

void place_mid(valley_mesh *self, const edge *on, node *made) {
    float4 wings = {0}, ahead = (on->low->index == made->parents[1] ? 0.5F : -0.5F) * on->along;
    star built;
    built.ways = 0;
    for (int end = 0; end < 2; end++, ahead = -ahead) {
        node *from = &self->pool[made->parents[end]], *to = &self->pool[made->parents[!end]];
        int cuts = cuts_of(self, from)[made->parent_ways[end]],
            to_wing = way_after(from, made->parent_ways[end]);
        node *wing = mesh_near(self, from, to_wing);
        float4 out = offset_between(from, wing) - ahead;
        add_spoke(&built, made, mesh_child(self, to), ahead);
        if ((cuts & (RIM | FIRST_JOINS)) == RIM)
            add_spoke(&built, made, mesh_mid(self, to, way_before(to, made->parent_ways[!end])),
                      0.5F * (out + ahead));
        if (cuts & SECOND_JOINS)
            add_spoke(&built, made, mesh_child(self, wing), out);
        if ((cuts & (SECOND_SPOKE | CENTRE_JOINS)) == SECOND_SPOKE)
            add_spoke(&built, made, mesh_mid(self, from, to_wing), 0.5F * (out - ahead));
        wings += out;
    }
    stray(&built, made, vec_scale(vec_add(on->low->place, on->high->place), 0.5),
          mid_shift(self, on, made, wings));
}
