/* The parts of a node's birth and growth. */
#ifndef CORE_STAGES_VALLEYS_MESH_BIRTH_H
#define CORE_STAGES_VALLEYS_MESH_BIRTH_H

#include "core/foundations/base/random.h"
#include "core/stages/valleys/mesh/mesh.h"

/* Loop's subdivision: the share of a child that comes from its parent's neighbours, and of a mid
 * from each corner across from its edge. */
#define RING_SHARE 0.375F
#define WING_SHARE 0.125F

/* Metres that keep a height or a climb from being nothing. */
#define HAIR 0.01F

/* The graded nodes round a mid. */
typedef struct edge {
    node *low, *high;
    bool branches; /* as the lower one's source */
    bool drains;   /* the higher flows to the lower along it */
    float4 along;  /* from the higher to the lower */
    float length;
    uint64_t luck;
} edge;

/* These set its neighbours and its place. */
void place_child(valley_mesh *self, node *made);
void place_mid(valley_mesh *self, const edge *on, node *made);

/* Where a stream would take a new node, in metres from its straight place. */
float4 bend_child(const valley_mesh *self, node *made);
float4 bend_mid(valley_mesh *self, const edge *on, node *made);

/* Decides whether a mid with still water for a parent is water too. */
void find_shore(valley_mesh *self, const edge *on, node *made);

/* Carries a fjord or a lake along a stream, or starts a lake on it. */
void drown_mid(const edge *on, node *made);

/* Makes still water of a drowned stream, once the cells are as small as it is wide. */
void open_water(node *made);

/* These wait until they are needed, since they ask more of the last level than birth does. The
 * first sets a born node's country. The second also smooths its height. */
void mesh_survey(valley_mesh *self, node *each);
void mesh_settle(valley_mesh *self, node *each);

/* Routes a born node if need be, and sets its catchment. */
void mesh_drain(valley_mesh *self, node *each);

/* Of a gathered node's link to its graded receiver. */
float graded_slope(const valley_mesh *self, const node *each, const node *next, float length,
                   const erosion_rules *rules);

/* Below the scale of valleys, how much a rough hillside is gullied where its water gathers. */
float gullying(const node *each);

/* Metres that a node stands out as a rib or a knoll, or lies in a gully or the notch that a stream
 * with water enough cuts in the smoothest hill. */
float rib_height(const valley_mesh *self, const node *each, const erosion_rules *rules);

/* Makes an apex of a node that has been graded to `next`, if it lies at the front of a range. */
void fan_start(const valley_mesh *self, node *each, const node *next, float silting);

/* Takes the highest of some older nodes' fans, and gives its height here, or -INFINITY. */
float fan_inherit(const valley_mesh *self, node *each, const node *const *from, int count);

/* Raises a node to a fan of that height. */
void fan_bury(const valley_mesh *self, node *each, float cone);

/* The mean gravel that finer levels will add round a node. */
float fan_foretell(const node *each);

/* Sets a graded node's lift, ruggedness and stoniness. */
void mesh_foretell(const valley_mesh *self, node *each, const erosion_rules *rules, float fall);

static inline float link_length(const node *a, const node *b) {
    float4 offset = offset_between(a, b);
    return sqrtf(dot3(offset, offset));
}

static inline float4 leftward(vec3 at, float4 along) {
    return cross3((float4){(float)at.x, (float)at.y, (float)at.z, 0}, along);
}

/* Whether a flow makes up for what evaporates from so many square metres. */
static inline bool keeps_lake_full(float flow, float area) {
    const float evaporation = 2; /* metres a year */
    return flow * SECONDS_A_YEAR > evaporation * area;
}

/* 0 for a catchment whose water runs off as a sheet, to 1 for one that has cut a valley. */
static inline float channelled(const node *near, float area) {
    return area / (area + 2 * near->sheet);
}

static inline float vigour_over(const erosion_rules *rules, const node *from) {
    return rules->approach * max_f(rules->top + from->raised - from->height, 0) + rules->lasting;
}

static inline uint64_t third_luck(const node *each) {
    return each->key * 0xC2B2AE3D27D4EB4FU;
}

static inline float grading_luck(const node *each) {
    return luck_part(third_luck(each), 4);
}

static inline uint64_t second_luck(const node *made) {
    uint64_t state = ~made->key;
    return random_next(&state);
}

#endif
