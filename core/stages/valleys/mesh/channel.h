/* Following the mesh's streams from node to node. */
#ifndef CORE_STAGES_VALLEYS_MESH_CHANNEL_H
#define CORE_STAGES_VALLEYS_MESH_CHANNEL_H

#include "core/stages/contracts/water.h"
#include "core/stages/valleys/mesh/mesh.h"

/* A sink is a lake that no river leaves. */
typedef enum node_water { ON_DRY_LAND, IN_CHANNEL, IN_LAKE, IN_SINK, IN_SEA } node_water;

/* Calls `step` for each number below `count`, until it returns false or the run is cancelled. Where
 * the pool fills, it is cleared and that step starts again: so a step changes nothing until it has
 * all its nodes, and keeps them only as places. */
typedef bool (*mesh_step)(valley_mesh *mesh, void *data, size_t number);
void mesh_take_steps(valley_mesh *mesh, size_t count, mesh_step step, void *data);

/* The graded node of this level that has this very place. */
node *mesh_node_at(valley_mesh *mesh, vec3 place, int level);

/* Graded, of a graded node; NULL where water goes no further. */
node *mesh_receiver(valley_mesh *mesh, node *of);

enum { OFFSPRING_MAX = WAYS_MAX + 1 };

/* The places of a graded node's share of the next level: its child, and the nodes on half of its
 * edges, or else on the one that it drains along. */
size_t mesh_offspring(valley_mesh *mesh, node *parent, bool downstream, vec3 out[OFFSPRING_MAX]);

static inline bool is_sea_water(const valley_model *model, float height, float depth) {
    return model->land->has_sea && depth > 0 && height == 0;
}

node_water water_at(valley_mesh *mesh, node *at);

/* Finer levels move a node. This is within `room` metres of its place at full detail. */
vec3 settled_place(valley_mesh *mesh, node *wet, float room);

static inline planet_river_point river_point(body_scale scale, vec3 place, float height,
                                             float flow) {
    return (planet_river_point){place, height * (1 / TRUE_RELIEF) * scale.relief,
                                2 * channel_half_width(flow) * (scale.radius / EARTH_RADIUS)};
}

#endif
