#include "core/stages/valleys/mesh/channel.h"

#include "core/foundations/base/run.h"

/* Once cells are nearly as small as its channel, later levels move a node under this many. */
#define DRIFT_CELLS 0.3F

/* Between looks at whether the run is cancelled. Slow steps make nodes, and the pool looks too. */
enum { STEPS_A_CHECK = 32 };

void mesh_take_steps(valley_mesh *mesh, size_t count, mesh_step step, void *data) {
    volatile size_t done = 0, retried = SIZE_MAX;
    if (setjmp(mesh->abandon)) {
        mesh_clear(mesh);
        /* A step needs a small part of the pool, so after a fresh start it always fits. */
        if (retried == done || run_is_cancelled())
            return;
        retried = done;
    }
    while (done < count && step(mesh, data, done))
        if (++done % STEPS_A_CHECK == 0 && run_is_cancelled())
            return;
}

node *mesh_node_at(valley_mesh *mesh, vec3 place, int level) {
    triangle round;
    mesh_locate(mesh, place, level, &round);
    int nearest = 0;
    for (int i = 1; i < 3; i++)
        nearest = round.shares[i] > round.shares[nearest] ? i : nearest;
    return round.corners[nearest];
}

node *mesh_receiver(valley_mesh *mesh, node *of) {
    return of->receiver ? graded(mesh, &mesh->pool[of->receiver]) : NULL;
}

size_t mesh_offspring(valley_mesh *mesh, node *parent, bool downstream, vec3 out[OFFSPRING_MAX]) {
    size_t count = 0;
    out[count++] = born(mesh, mesh_child(mesh, parent))->place;
    for (int way = 0; way < parent->ways; way++) {
        const node *other = mesh_near(mesh, parent, way);
        if (downstream ? other->index != parent->receiver : other->key < parent->key)
            continue;
        node *along = mesh_along(mesh, parent, way);
        if (along->index != other->child)
            out[count++] = born(mesh, along)->place;
    }
    return count;
}

static bool in_same_water(const node *wet, const node *other) {
    return other->depth > 0 && other->height == wet->height;
}

/* Crosses the lake by the coarsest nodes that lie in it. */
static bool overflows(valley_mesh *mesh, node *wet) {
    for (node *next; (next = mesh_receiver(mesh, wet)); wet = next) {
        for (int side = 0; side < 2; side++)
            if (wet->parents[side] && in_same_water(wet, &mesh->pool[wet->parents[side]]))
                next = &mesh->pool[wet->parents[side]];
        if (!in_same_water(wet, next))
            return true;
    }
    return false;
}

node_water water_at(valley_mesh *mesh, node *at) {
    if (is_sea_water(mesh->model, at->height, at->depth + at->drowned))
        return IN_SEA;
    if (at->depth == 0)
        return at->stream && at->channel_width > 0 ? IN_CHANNEL : ON_DRY_LAND;
    return overflows(mesh, at) ? IN_LAKE : IN_SINK;
}

vec3 settled_place(valley_mesh *mesh, node *wet, float room) {
    while (wet->level < FINEST_LEVEL && DRIFT_CELLS * cell_metres(wet->level) > room)
        wet = born(mesh, mesh_child(mesh, wet));
    return wet->place;
}
