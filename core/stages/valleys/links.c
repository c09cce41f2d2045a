/* Goes down the mesh a level at a time, keeping the nodes whose offspring may lie in the window. */
#include "core/stages/valleys/links.h"

#include <stdlib.h>

/* A node's offspring lie within this many of its cells. */
#define OFFSPRING_CELLS 3.5

/* Cells across the largest window that is searched for brooks, and across a larger one, whose
 * points are far apart and so cost more. */
enum { BROOK_CELLS = 320, SEARCHED_CELLS = 96 };

/* The most that a window's lines take across it. */
enum { STEPS = 512 };

/* Starts zeroed. A failed allocation sticks. */
typedef struct growing_list {
    void *items;
    size_t count, capacity;
    bool failed;
} growing_list;

typedef struct search {
    vec3 centre, east, north;
    double half;              /* of the window's side, in radians */
    int level, last_searched; /* beyond that, only the streams found so far are followed */
    growing_list places, found;
} search;

static bool list_add(growing_list *self, const void *item, size_t size) {
    if (self->count == self->capacity) {
        size_t capacity = 2 * self->capacity + 256;
        void *grown = realloc(self->items, capacity * size);
        self->failed |= !grown;
        if (!grown)
            return false;
        self->items = grown;
        self->capacity = capacity;
    }
    memcpy((char *)self->items + size * self->count++, item, size);
    return true;
}

/* The finest level of which the window spans at most so many cells. */
static int level_spanning(const planet_window *window, double radius, int cells) {
    int level = 0;
    while (level < FINEST_LEVEL &&
           window->size / radius * EARTH_RADIUS <= (double)cells * cell_metres(level + 1))
        level++;
    return level;
}

int links_level(const planet_window *window, double radius) {
    return level_spanning(window, radius, STEPS);
}

static int searched_level(const planet_window *window, double radius) {
    return level_spanning(window, radius, BROOK_CELLS) >= CARVED_LEVELS
               ? CARVED_LEVELS
               : level_spanning(window, radius, SEARCHED_CELLS);
}

static bool is_within(const search *self, vec3 place, double margin) {
    double up = vec_dot(place, self->centre), reach = 1.42 * self->half + margin;
    if (up < 1 - reach * reach / 2 - 1e-15)
        return false;
    double x = vec_dot(place, self->east), y = vec_dot(place, self->north),
           sine = sqrt(x * x + y * y);
    /* The projection stretches what is far from its centre. */
    double stretch = sine > 0 ? atan2_degrees(sine, up) * DEGREE / sine : 1;
    return stretch * (max_d(fabs(x), fabs(y)) - margin) <= self->half;
}

static bool keep(search *self, vec3 place, int level) {
    return !is_within(self, place, OFFSPRING_CELLS * cell_metres(level) / EARTH_RADIUS) ||
           list_add(&self->found, &place, sizeof place);
}

static bool carries_water(valley_mesh *mesh, node *each) {
    return each->fixed && channel_half_width(each->flow) > 0 && mesh_receiver(mesh, each) &&
           !is_sea_water(mesh->model, each->height, each->depth);
}

static bool add_offspring(valley_mesh *mesh, void *data, size_t number) {
    search *self = data;
    node *parent = mesh_node_at(mesh, ((const vec3 *)self->places.items)[number], self->level);
    bool searching = self->level < self->last_searched;
    if (!searching && !carries_water(mesh, parent))
        return true;
    vec3 places[OFFSPRING_MAX];
    size_t count = mesh_offspring(mesh, parent, !searching, places);
    for (size_t i = 0; i < count; i++)
        if (!keep(self, places[i], self->level + 1))
            return false;
    return true;
}

static link_end end_at(valley_mesh *mesh, node *at) {
    return (link_end){at->place, at->key, at->height, at->flow, water_at(mesh, at)};
}

static bool add_link(valley_mesh *mesh, void *data, size_t number) {
    search *self = data;
    vec3 place = ((const vec3 *)self->places.items)[number];
    if (!is_within(self, place, 0))
        return true;
    node *from = mesh_node_at(mesh, place, self->level);
    if (!carries_water(mesh, from))
        return true;
    stream_link made = {.from = end_at(mesh, from), .area = from->area};
    made.to = end_at(mesh, mesh_receiver(mesh, from));
    return made.from.water == IN_SINK || list_add(&self->found, &made, sizeof made);
}

planet_status links_find(valley_mesh *mesh, const planet_window *window, double radius,
                         stream_link **links, size_t *count) {
    search self = {.centre = planet_direction(window->lat, window->lon),
                   .east = planet_direction(0, window->lon + 90),
                   .half = window->size / radius / 2,
                   .last_searched = searched_level(window, radius)};
    self.north = vec_cross(self.centre, self.east);
    const trunk *trunks = mesh->model->net->nodes;
    for (const trunk *each = trunks; each < trunks + TRUNK_COUNT; each++)
        keep(&self, vec_unit(vec_load(each->place)), 0);
    for (int last = links_level(window, radius); self.level <= last && !self.found.failed;
         self.level++) {
        self.places = self.found;
        self.found = (growing_list){0};
        mesh_take_steps(mesh, self.places.count, self.level < last ? add_offspring : add_link,
                        &self);
        free(self.places.items);
    }
    *links = self.found.items;
    *count = self.found.count;
    return self.found.failed ? PLANET_NO_MEMORY : PLANET_OK;
}
