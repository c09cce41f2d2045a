/* Walks from the last triangle found to the one that holds a direction. */
#include "core/foundations/sphere/cube.h"
#include "core/stages/valleys/mesh.h"

/* Cells. From further off it is quicker to come down from the level above. */
#define WALKING_REACH 5.0

enum { STEPS_MAX = 4096 };

static wedge find_wedge(valley_mesh *self, vec3 direction, int level);

static wedge first_wedge(valley_mesh *self, vec3 direction, int level) {
    wedge last = self->last[level];
    double reach = WALKING_REACH * TRUNK_CELL / (1 << level);
    if (last.corner) {
        vec3 offset = vec_sub(last.corner->place, direction);
        if (vec_dot(offset, offset) < reach * reach)
            return last;
    }
    if (level == 0)
        return (wedge){
            mesh_trunk(self, self->model->net->starts[cube_cell_at(START_SIZE, direction)]), 0};
    wedge above = find_wedge(self, direction, level - 1);
    node *mid = mesh_mid(self, above.corner, above.way);
    return (wedge){mid, &self->pool[mid->parents[0]] == above.corner ? 1 : 4};
}

/* Twice the area that a direction makes with an edge on its left. Reversing the edge negates it
 * exactly, so two triangles never both claim a point. */
static double area_left_of(const node *from, const node *to, vec3 direction) {
    return vec_dot(vec_cross(vec_sub(from->place, direction), vec_sub(to->place, direction)),
                   direction);
}

static triangle triangle_of(valley_mesh *self, wedge at) {
    node *first = at.corner, *second = mesh_near(self, first, at.way),
         *third = mesh_near(self, first, way_after(first, at.way));
    return (triangle){
        {first, second, third},
        {at.way, way_before(second, first->back[at.way]), first->back[way_after(first, at.way)]},
        {0}};
}

static triangle walk(valley_mesh *self, vec3 direction, int level, double areas[3]) {
    wedge at = first_wedge(self, direction, level);
    for (unsigned step = 0;; step++) {
        const triangle here = triangle_of(self, at);
        int leaving = -1;
        for (unsigned i = 0; i < 3; i++) {
            /* Thin triangles can lead round in a circle, unless the choice varies. */
            unsigned edge = (i + (step * 0x9E3779B9U >> 24)) % 3;
            const node *from = here.corners[edge], *to = here.corners[(edge + 1) % 3];
            areas[edge] = area_left_of(from, to, direction);
            leaving =
                areas[edge] < 0 || (areas[edge] == 0 && from->key > to->key) ? (int)edge : leaving;
        }
        if (leaving < 0 || step == STEPS_MAX) {
            self->last[level] = at;
            return here;
        }
        at = (wedge){here.corners[leaving], way_before(here.corners[leaving], here.ways[leaving])};
    }
}

static wedge find_wedge(valley_mesh *self, vec3 direction, int level) {
    double areas[3];
    walk(self, direction, level, areas);
    return self->last[level];
}

triangle mesh_locate(valley_mesh *self, vec3 direction, int level) {
    double areas[3];
    const triangle found = walk(self, direction, level, areas);
    int first = 0;
    for (int i = 1; i < 3; i++)
        first = found.corners[i]->key < found.corners[first]->key ? i : first;
    double per_total = 1 / (areas[first] + areas[(first + 1) % 3] + areas[(first + 2) % 3]);
    triangle out;
    for (int i = 0; i < 3; i++) {
        int from = (first + i) % 3;
        out.corners[i] = graded(self, found.corners[from]);
        out.ways[i] = found.ways[from];
        out.shares[i] = (float)(areas[(from + 1) % 3] * per_total);
    }
    return out;
}
