/* Walks from the last triangle found to the one that holds a direction. */
#include "core/foundations/sphere/cube.h"
#include "core/stages/valleys/mesh/mesh.h"

/* Cells. From further off it is quicker to come down from the level above. */
#define WALKING_REACH 5.0F

enum { STEPS_MAX = 4096 };

/* Twice the area that a direction makes with an edge on its left. Reversing the edge negates it
 * exactly, so two triangles never both claim a point. */
static double area_left_of(const node *from, const node *to, vec3 direction) {
    return vec_dot(vec_cross(vec_sub(from->place, direction), vec_sub(to->place, direction)),
                   direction);
}

static void walk(valley_mesh *self, vec3 direction, int level, double areas[3]);

/* Sets the level's last triangle to one near the direction. */
static void start_near(valley_mesh *self, vec3 direction, int level) {
    node **corners = self->last[level];
    float reach = WALKING_REACH * cell_metres(level);
    if (corners[0]) {
        float4 offset = offset_between(corners[0]->place, direction);
        if (dot3(offset, offset) < reach * reach)
            return;
    }
    node *start;
    if (level == 0) {
        start = mesh_trunk(self, self->model->net->starts[cube_cell_at(START_SIZE, direction)]);
    } else {
        double areas[3];
        walk(self, direction, level - 1, areas);
        int farthest = areas[1] > areas[0];
        farthest = areas[2] > areas[farthest] ? 2 : farthest;
        start = mesh_child(self, self->last[level - 1][(farthest + 2) % 3]);
    }
    corners[0] = born(self, start);
    corners[1] = born(self, mesh_near(self, start, 0));
    corners[2] = born(self, mesh_near(self, start, 1));
}

/* Leaves the triangle in self->last, and the areas that the direction makes with its edges. */
static void walk(valley_mesh *self, vec3 direction, int level, double areas[3]) {
    start_near(self, direction, level);
    node **corners = self->last[level];
    for (unsigned step = 0;; step++) {
        unsigned leaving = 0;
        for (int edge = 0; edge < 3; edge++) {
            const node *from = corners[edge], *to = corners[(edge + 1) % 3];
            areas[edge] = area_left_of(from, to, direction);
            leaving |= (unsigned)(areas[edge] < 0 || (areas[edge] == 0 && from->key > to->key))
                       << edge;
        }
        /* Exactly on a node, no triangle would claim it. */
        if ((areas[0] == 0) + (areas[1] == 0) + (areas[2] == 0) > 1) {
            direction = vec_add(direction, (vec3){0x1p-44, 0x1p-45, 0x1p-46});
            continue;
        }
        if (!leaving || step >= STEPS_MAX)
            return;
        /* Thin triangles can lead round in a circle, unless the choice varies. */
        unsigned edge = (step * 0x9E3779B9U >> 24) % 3;
        while (!(leaving >> edge & 1))
            edge = (edge + 1) % 3;
        node *from = corners[edge], *to = corners[(edge + 1) % 3];
        corners[0] = to;
        corners[1] = from;
        corners[2] = born(self, mesh_near(self, from, way_before(from, way_to(from, to->index))));
    }
}

triangle mesh_locate(valley_mesh *self, vec3 direction, int level) {
    double areas[3];
    walk(self, direction, level, areas);
    node *const *corners = self->last[level];
    int first = 0;
    for (int i = 1; i < 3; i++)
        first = corners[i]->key < corners[first]->key ? i : first;
    double per_total = 1 / (areas[first] + areas[(first + 1) % 3] + areas[(first + 2) % 3]);
    triangle out;
    for (int i = 0; i < 3; i++) {
        int from = (first + i) % 3;
        out.corners[i] = graded(self, corners[from]);
        out.shares[i] = (float)(areas[(from + 1) % 3] * per_total);
    }
    return out;
}
