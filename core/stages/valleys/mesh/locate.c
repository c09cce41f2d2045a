/* Walks from the last triangle found to the one that holds a direction. */
#include "core/stages/valleys/mesh/mesh.h"

/* Cells. From further off it is quicker to come down from the level above. */
#define WALKING_REACH 5.0F

/* Under a micrometre, in radii. It takes a direction off any pole, node or edge. */
#define NUDGE ((vec3){3.1e-14, 4.7e-14, 7.3e-14})

enum { STEPS_MAX = 4096 };

/* East and north. */
typedef double planar __attribute__((vector_size(16)));

/* The plane that touches the sphere at a direction. Its unit is the radius of that latitude. */
typedef struct plane {
    vec3 origin;
    planar x, y, z;
} plane;

typedef struct sighting {
    planar corners[3];
    double areas[3]; /* twice that which the direction makes with the edge opposite each */
} sighting;

static plane plane_at(vec3 direction) {
    vec3 up = vec_add(direction, NUDGE), east = {up.z, 0, -up.x}, north = vec_cross(up, east);
    return (plane){up, {east.x, north.x}, {0, north.y}, {east.z, north.z}};
}

static inline planar project(const plane *onto, const node *each) {
    vec3 offset = vec_sub(each->place, onto->origin);
    return offset.x * onto->x + offset.y * onto->y + offset.z * onto->z;
}

/* Reversing the edge negates it exactly, so two triangles never both claim a point. */
static inline double area_left_of(planar from, planar to) {
    return from[0] * to[1] - from[1] * to[0];
}

static inline bool is_within_reach(const node *corner, vec3 direction, int level) {
    if (!corner)
        return false;
    vec3 offset = vec_sub(direction, corner->place);
    double reach = WALKING_REACH / EARTH_RADIUS * cell_metres(level);
    return vec_dot(offset, offset) < reach * reach;
}

/* Moves a triangle until it holds the plane's origin. */
static inline void walk(valley_mesh *self, const plane *on, node *corners[3], sighting *out) {
    planar *at = out->corners;
    for (int i = 0; i < 3; i++)
        at[i] = project(on, corners[i]);
    for (unsigned step = 0;; step++) {
        unsigned beyond = 0;
        for (int i = 0; i < 3; i++) {
            out->areas[i] = area_left_of(at[(i + 1) % 3], at[(i + 2) % 3]);
            beyond |= (unsigned)(out->areas[i] < 0) << i;
        }
        if (!beyond || step == STEPS_MAX)
            return;
        /* Thin triangles can lead round in a circle, unless the choice of two edges varies. */
        static const uint8_t edges[2][8][2] = {
            {{0}, {1, 2}, {2, 0}, {1, 2}, {0, 1}, {0, 1}, {2, 0}, {0, 1}},
            {{0}, {1, 2}, {2, 0}, {2, 0}, {0, 1}, {1, 2}, {0, 1}, {1, 2}}};
        const uint8_t *ends = edges[step * step * 0x9E3779B9U >> 31][beyond];
        node *from = corners[ends[0]], *to = corners[ends[1]];
        planar from_at = at[ends[0]];
        at[0] = at[ends[1]];
        at[1] = from_at;
        node *far = born(self, mesh_near(self, from, way_before(from, way_to(from, to->index))));
        at[2] = project(on, far);
        corners[0] = to;
        corners[1] = from;
        corners[2] = far;
    }
}

/* Sets the level's last triangle to one near the plane's origin. */
static void start_near(valley_mesh *self, const plane *on, int level) {
    node *start;
    if (level == 0) {
        start = mesh_trunk(self, self->model->net->starts[trunk_cell_at(on->origin)]);
    } else {
        node **above = self->last[level - 1];
        sighting seen;
        if (!is_within_reach(above[0], on->origin, level - 1))
            start_near(self, on, level - 1);
        walk(self, on, above, &seen);
        int nearest = seen.areas[1] > seen.areas[0];
        start = mesh_child(self, above[seen.areas[2] > seen.areas[nearest] ? 2 : nearest]);
    }
    node **corners = self->last[level];
    corners[0] = born(self, start);
    corners[1] = born(self, mesh_near(self, start, 0));
    corners[2] = born(self, mesh_near(self, start, 1));
}

void mesh_locate(valley_mesh *self, vec3 direction, int level, triangle *out) {
    const plane on = plane_at(direction);
    node **corners = self->last[level];
    sighting seen;
    if (!is_within_reach(corners[0], direction, level))
        start_near(self, &on, level);
    walk(self, &on, corners, &seen);

    static const uint8_t turns[] = {0, 1, 2, 0, 1};
    int first = corners[1]->key < corners[0]->key;
    first += (2 - first) * (corners[2]->key < corners[first]->key);
    const uint8_t *order = &turns[first];
    double per_total = 1 / (seen.areas[order[0]] + seen.areas[order[1]] + seen.areas[order[2]]),
           metres = EARTH_RADIUS / sqrt(on.y[1]);
    for (int i = 0; i < 3; i++) {
        out->corners[i] = graded(self, corners[order[i]]);
        out->shares[i] = (float)(seen.areas[order[i]] * per_total);
        out->east[i] = (float)(seen.corners[order[i]][0] * metres);
        out->north[i] = (float)(seen.corners[order[i]][1] * metres);
    }
}
