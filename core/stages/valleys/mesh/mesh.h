/* The drainage mesh: the trunk nodes' triangles, split again and again, but only where a sample
 * needs them. A node is a pure function of its place in that tree, so what has been worked out
 * before changes only how long it takes.
 *
 * A level has a node for each node of the last, and one on each edge that is long enough. Each goes
 * through these steps, on demand:
 *   born      from its parents: neighbours, a place, and a first height that leaves it a way down;
 *   routed    to the neighbour that is most steeply below it;
 *   gathered  its catchment, from the nodes that drain into it;
 *   graded    to its receiver's height plus a slope that falls as the catchment grows.
 * A stream that has gathered enough is then fixed: later levels bend it and fill in its profile,
 * but never reroute it or move its nodes' heights. Streams run along edges and no triangle ever
 * folds, so they cannot cross; every node is graded to a receiver, so they cannot climb. */
#ifndef CORE_STAGES_VALLEYS_MESH_MESH_H
#define CORE_STAGES_VALLEYS_MESH_MESH_H

#include <setjmp.h>

#include "core/stages/valleys/country/detail.h"
#include "core/stages/valleys/country/floors.h"
#include "core/stages/valleys/country/guide.h"
#include "core/stages/valleys/country/rules.h"
#include "core/stages/valleys/trunks/trunks.h"

enum { NODES_MAX = 1 << 15 };

/* A crowded node gains no neighbours, and any other at most one for each that it has. */
enum { CROWDED = 9, WAYS_MAX = 2 * (CROWDED - 1) };

/* Into the pool; 0 for none. */
typedef uint16_t node_index;

typedef enum node_step { MADE, BORN, ROUTED, GATHERED, GRADED } node_step;

/* Of a fan, in metres: its apex's height, and how far it falls and reaches. */
typedef struct fan_cone {
    float top, fall, radius;
} fan_cone;

typedef uint32_t word4 __attribute__((vector_size(16)));

/* The unit of a node's `steps`: 0.19 mm. They wrap round every 800 km. */
#define STEPS_A_RADIUS 0x1p35
#define STEP_METRES ((float)(EARTH_RADIUS / STEPS_A_RADIUS))

/* The members before `base` start at zero. Those that a neighbour reads most share a cache line. */
typedef struct node {
    _Alignas(64) word4 steps; /* its place in STEP_METRES */
    uint64_t key;             /* names it, and seeds its luck */
    float height;             /* of the ground, or of the water over it */
    float order;              /* the first height, which routing goes by */
    node_index index, child;
    node_index receiver, feeder; /* the second is its greatest tributary, if it is fixed */
    node_index source;           /* the river that it branches from, in a delta */
    node_index apex;             /* of the highest fan here */
    node_index parents[2];       /* the same twice, or an edge's ends with the lower key first */
    uint16_t uphill;             /* once routed: a bit for each way that could drain into it */
    uint8_t parent_ways[2];
    uint8_t level, step, ways;
    uint8_t bends;         /* levels since its stream began to meander */
    bool inherited, fixed; /* whether it was born fixed, and is now */
    bool stream;           /* fixed, and not still water */
    bool pan;              /* still water that has dried to a flat of salt */
    bool surveyed, cut;    /* whether `land` and `cuts` are set */

    node_index mids[WAYS_MAX];
    float depth; /* of still water; 0 on land */
    float area, flow;
    float branched; /* the part of the flow that has come from sources */
    float drowned;  /* half the width of the fjord or lake that a stream becomes in finer levels */
    float raised;   /* the part of the height that is the layers' detail */
    float lift, rugged, stony; /* the mean height, slope and gravel that later levels will add */
    float floor_width, channel_width; /* half of each, for a fixed stream */

    float base;           /* the least height that leaves no stream or lake above the land */
    float silting, sheet; /* as in erosion_rules */
    float bluffs, branching, guided, crests; /* as in its style, for the next level */
    float vigour;                            /* metres that a new stream's link would climb here */
    /* From the streams and shores round it, but not its own: valley floors' half-widths from their
     * middles, and metres from the water. */
    float plain, bank;
    float bank_flow; /* of the stream that `bank` is from */
    float fan_limit; /* the highest that a fan can be here, if it has an apex */
    union {
        fan_cone cone;  /* if it is an apex */
        uint32_t trunk; /* its number, at level 0 */
    };
    vec3 place;
    node_index near[WAYS_MAX]; /* counter-clockwise from outside */
    uint8_t cuts[WAYS_MAX];    /* how the next level splits the triangle after each way */
    country land;
} node;

/* What a world gives to every mesh of it. */
typedef struct valley_model {
    trunk_net *net;
    const ground *land;
    uint64_t seed;
    layer_detail detail;
    float summit, ceiling; /* ridges stop growing near the first; nothing passes the second */
} valley_model;

/* Counter-clockwise. */
typedef struct triangle {
    node *corners[3];
    float shares[3];
    float east[3], north[3]; /* metres from the direction that it holds */
} triangle;

/* One thread's working memory. */
typedef struct valley_mesh {
    const valley_model *model;
    /* Exaggerated relief would be too steep to walk on, so the finer levels are calmed. */
    float calm[FINEST_LEVEL + 1], exaggeration, per_exaggeration;
    jmp_buf abandon; /* jumped to when the pool is full, or the run is cancelled */
    size_t count;
    node *last[FINEST_LEVEL + 1][3];
    guide guide;
    node_index trunks[TRUNK_COUNT];
    node pool[NODES_MAX];
} valley_mesh;

void mesh_init(valley_mesh *self, const valley_model *model);

/* Forgets every node if it differs from the last. 1 is true relief. */
void mesh_exaggerate(valley_mesh *self, float exaggeration);

/* Forgets every node. */
void mesh_clear(valley_mesh *self);

node *mesh_trunk(valley_mesh *self, uint32_t number);

/* The next level's nodes, not yet born: where a born node is, and on its edge to another. */
node *mesh_make_child(valley_mesh *self, node *parent);
node *mesh_make_mid(valley_mesh *self, node *parent, int way);

/* The same, unless they have been made already. */
static inline node *mesh_child(valley_mesh *self, node *parent) {
    return parent->child ? &self->pool[parent->child] : mesh_make_child(self, parent);
}

static inline node *mesh_mid(valley_mesh *self, node *parent, int way) {
    return parent->mids[way] ? &self->pool[parent->mids[way]] : mesh_make_mid(self, parent, way);
}

/* The next level's neighbour of a born node's child, along its edge to another: the edge's mid,
 * or the other's child if the edge is too short to have one. */
node *mesh_along(valley_mesh *self, node *parent, int way);

/* Each takes a node to its step, from any earlier one. */
void mesh_bear(valley_mesh *self, node *each);
void mesh_grade(valley_mesh *self, node *each);

static inline node *born(valley_mesh *self, node *each) {
    if (each->step < BORN)
        mesh_bear(self, each);
    return each;
}

static inline node *graded(valley_mesh *self, node *each) {
    if (each->step < GRADED)
        mesh_grade(self, each);
    return each;
}

/* Of a born node. The neighbour may not be born yet. */
static inline node *mesh_near(valley_mesh *self, const node *from, int way) {
    return &self->pool[from->near[way]];
}

static inline int way_after(const node *of, int way) {
    return way + 1 == of->ways ? 0 : way + 1;
}

static inline int way_before(const node *of, int way) {
    return (way ? way : of->ways) - 1;
}

static inline int way_to(const node *of, node_index neighbour) {
#ifdef __SSE2__
    const __m128i *near = (const __m128i *)of->near, sought = _mm_set1_epi16((short)neighbour);
    return __builtin_ctz((unsigned)_mm_movemask_epi8(
        _mm_packs_epi16(_mm_cmpeq_epi16(_mm_loadu_si128(near), sought),
                        _mm_cmpeq_epi16(_mm_loadu_si128(near + 1), sought))));
#else
    int way = 0;
    while (of->near[way] != neighbour)
        way++;
    return way;
#endif
}

static inline bool flows_into(const node *from, const node *to) {
    return from->receiver == to->index || to->source == from->index;
}

static inline void set_place(node *of, vec3 place) {
    of->place = place;
    of->steps = (word4){(uint32_t)(int64_t)(place.x * STEPS_A_RADIUS),
                        (uint32_t)(int64_t)(place.y * STEPS_A_RADIUS),
                        (uint32_t)(int64_t)(place.z * STEPS_A_RADIUS), 0};
}

/* In metres, for born nodes that are under 400 km apart. */
static inline float4 offset_between(const node *from, const node *to) {
    return __builtin_convertvector((int4)(to->steps - from->steps), float4) * STEP_METRES;
}

/* Of the ground from a graded node to a place so many metres off. */
static inline float rise_from(const node *from, float plain, float metres, float bluff) {
    float rise = mean_rise(from->plain, plain, bluff);
    if (!from->stream)
        return rise;
    float own = mean_rise(0, metres / from->floor_width, bluff);
    return from->plain < 1 ? min_f(rise, own) : own;
}

/* The graded corners of the triangle that holds a direction, from the lowest key, and the
 * direction's share of each. */
void mesh_locate(valley_mesh *self, vec3 direction, int level, triangle *out);

#endif
