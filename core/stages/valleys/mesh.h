/* The drainage mesh: the trunk nodes' triangles, split in four again and again, but only where a
 * sample needs them. A node is a pure function of its place in that tree, so what has been worked
 * out before changes only how long it takes.
 *
 * A level has a node for each node of the last, and one on each edge. Each goes through four steps,
 * on demand:
 *   born      from its parents: a place, a country, and a first height that leaves it a way down;
 *   routed    to the neighbour that is most steeply below it;
 *   gathered  its catchment, from the nodes that drain into it;
 *   graded    to its receiver's height plus a slope that falls as the catchment grows.
 * A stream that has gathered enough is then fixed: later levels bend it and fill in its profile,
 * but never reroute it or move its nodes' heights. Streams run along edges and no triangle ever
 * folds, so they cannot cross; every node is graded to a receiver, so they cannot climb. */
#ifndef CORE_STAGES_VALLEYS_MESH_H
#define CORE_STAGES_VALLEYS_MESH_H

#include <setjmp.h>

#include "core/stages/valleys/guide.h"
#include "core/stages/valleys/trunks.h"

enum { NODES_MAX = 1 << 15 };

typedef enum node_step { BORN, ROUTED, GATHERED, GRADED } node_step;

/* Links are indices into the pool; 0 is one that has not been followed yet. */
typedef struct node {
    vec3 place;
    uint64_t key; /* names it, and seeds its luck */
    float height; /* of the ground, or of the water over it */
    float depth;  /* of still water; 0 on land */
    float area, flow;
    float order;  /* the first height, which routing goes by */
    float lift;   /* the mean height that later levels will add round it */
    float vigour; /* metres that a new stream's link would climb here */
    /* From the streams and shores round it, but not its own: valley floors' half-widths from their
     * middles, and metres from the water. */
    float plain, bank;
    float bank_flow;                  /* of the stream that `bank` is from */
    float floor_width, channel_width; /* half of each, for a fixed stream */
    uint32_t trunk;                   /* its number at level 0 */
    uint16_t near[WAYS], mids[WAYS], child, parents[2];
    uint8_t back[WAYS]; /* the way from each neighbour to here */
    uint8_t parent_ways[2];
    uint8_t level, ways, step, outlet;
    bool inherited, fixed; /* whether it was born fixed, and is now */
    bool stream;           /* fixed, and not still water */
    country land;
} node;

/* What a world gives to every mesh of it. */
typedef struct valley_model {
    trunk_net *net;
    const ground *land;
    uint64_t seed;
    int guided_levels; /* those at which the layers have more to show */
    float ceiling;
} valley_model;

/* A triangle: a node, and the first of two ways from it. */
typedef struct wedge {
    node *corner;
    int way;
} wedge;

/* One thread's working memory. */
typedef struct valley_mesh {
    const valley_model *model;
    /* Exaggerated relief would be too steep to walk on, so the finer levels are calmed. */
    float calm[FINEST_LEVEL + 1], per_exaggeration;
    jmp_buf full; /* jumped to when the pool is */
    size_t count;
    wedge last[FINEST_LEVEL + 1];
    guide guide;
    uint16_t trunks[TRUNK_COUNT];
    node pool[NODES_MAX];
} valley_mesh;

void mesh_init(valley_mesh *self, const valley_model *model);

/* Forgets every node if it differs from the last. 1 is true relief. */
void mesh_exaggerate(valley_mesh *self, float exaggeration);

/* Forgets every node. */
void mesh_clear(valley_mesh *self);

node *mesh_trunk(valley_mesh *self, uint32_t number);
node *mesh_link(valley_mesh *self, node *from, int way);

static inline node *mesh_near(valley_mesh *self, node *from, int way) {
    return from->near[way] ? &self->pool[from->near[way]] : mesh_link(self, from, way);
}

static inline int way_after(const node *of, int way) {
    return way + 1 == of->ways ? 0 : way + 1;
}

static inline int way_before(const node *of, int way) {
    return (way ? way : of->ways) - 1;
}

/* The next level's nodes: where this one is, and on one of its edges. */
node *mesh_child(valley_mesh *self, node *parent);
node *mesh_mid(valley_mesh *self, node *parent, int way);

/* These fill in a new node whose links to its parents are set. */
void bear_child(valley_mesh *self, node *made);
void bear_mid(valley_mesh *self, node *made);

void mesh_grade(valley_mesh *self, node *each);

static inline node *graded(valley_mesh *self, node *each) {
    if (each->step != GRADED)
        mesh_grade(self, each);
    return each;
}

#define FAR_FROM_FLOORS 8.0F

/* How freely the ground rises at a node's distance from the middle of a valley's floor. */
static inline float off_floor(float plain) {
    return 0.03F + 0.97F * smoothstep(0.5F, 1.9F, plain);
}

/* The graded corners of the triangle that holds a direction, from the lowest key counter-clockwise,
 * and the direction's share of each. */
typedef struct triangle {
    node *corners[3];
    int ways[3]; /* from each corner to the next */
    float shares[3];
} triangle;

triangle mesh_locate(valley_mesh *self, vec3 direction, int level);

#endif
