/* A cell's sides are arcs, which bend in latitude and longitude, so they are halved until they are
 * short in both. Neighbours halve the side between them alike. A cell is convex, so it crosses the
 * date line twice at most, or once if it holds a pole. */
#include "core/foundations/base/vec.h"

/* Degrees. Anything nearer to the date line than the second is on it. */
#define LONGEST_STEP 5.0
#define ON_THE_LINE 1e-6

/* Room is left for closing the rings. */
enum { HALVINGS_MAX = 16, BORDER_MAX = PLANET_FOOTPRINT_POINTS - 16 };

typedef struct border {
    planet_lon_lat points[BORDER_MAX];
    size_t count;
} border;

static planet_lon_lat lon_lat_of(vec3 direction) {
    planet_lon_lat place;
    planet_lat_lon(direction, &place.lat, &place.lon);
    return place;
}

static bool is_long(planet_lon_lat from, planet_lon_lat to) {
    double east = fabs(to.lon - from.lon);
    return min_d(east, 360 - east) > LONGEST_STEP || fabs(to.lat - from.lat) > LONGEST_STEP;
}

/* Adds all but its end. */
static void add_arc(border *self, vec3 from, vec3 to) {
    vec3 ends[HALVINGS_MAX + 1] = {to};
    int halvings[HALVINGS_MAX + 1] = {0}, top = 0;
    planet_lon_lat start = lon_lat_of(from);
    while (top >= 0 && self->count < BORDER_MAX) {
        const planet_lon_lat end = lon_lat_of(ends[top]);
        if (halvings[top] < HALVINGS_MAX && is_long(start, end)) {
            ends[top + 1] = vec_unit(vec_add(from, ends[top]));
            halvings[top + 1] = ++halvings[top];
            top++;
            continue;
        }
        self->points[self->count++] = start;
        start = end;
        from = ends[top--];
    }
}

/* A point on the date line belongs to the side that the border comes from. */
static void take_sides(border *self) {
    double side = 1;
    for (size_t i = 0; i < 2 * self->count; i++) {
        double *lon = &self->points[i % self->count].lon;
        if (fabs(*lon) > 180 - ON_THE_LINE)
            *lon = 180 * side;
        side = *lon < 0 ? -1 : 1;
    }
}

static bool crosses(planet_lon_lat from, planet_lon_lat to) {
    return fabs(to.lon - from.lon) > 180;
}

static double crossing_latitude(planet_lon_lat from, planet_lon_lat to) {
    const planet_lon_lat west = from.lon > 0 ? from : to, east = from.lon > 0 ? to : from;
    return fabs(from.lon) == 180
               ? from.lat
               : west.lat + (east.lat - west.lat) * (180 - west.lon) / (east.lon + 360 - west.lon);
}

static void add_point(planet_footprint *self, double lon, double lat) {
    planet_ring *ring = &self->rings[self->ring_count];
    planet_lon_lat *next = self->points + (ring->points - self->points) + ring->count;
    if (ring->count > 0 && next[-1].lon == lon && next[-1].lat == lat)
        return;
    *next = (planet_lon_lat){lon, lat};
    ring->count++;
}

static void close_ring(planet_footprint *self) {
    const planet_ring *ring = &self->rings[self->ring_count];
    const planet_lon_lat first = ring->points[0], last = ring->points[ring->count - 1];
    for (int quarter = 0; crosses(first, last) && quarter <= 4; quarter++)
        add_point(self, last.lon * (1 - 0.5 * quarter), last.lon / 2);
    add_point(self, first.lon, first.lat);
    if (++self->ring_count < COUNT_OF(self->rings))
        self->rings[self->ring_count] = (planet_ring){ring->points + ring->count, 0, false};
}

void planet_cell_footprint(const planet_cell *cell, planet_footprint *out) {
    border round;
    round.count = 0;
    for (int side = 0; side < cell->sides; side++)
        add_arc(&round, cell->corners[side], cell->corners[(side + 1) % cell->sides]);
    take_sides(&round);
    size_t count = round.count, start = 0;
    while (start < count &&
           !crosses(round.points[(start + count - 1) % count], round.points[start]))
        start++;
    out->ring_count = 0;
    out->rings[0] = (planet_ring){out->points, 0, false};
    for (size_t i = start; i < start + count && out->ring_count < COUNT_OF(out->rings); i++) {
        const planet_lon_lat before = round.points[(i + count - 1) % count],
                             here = round.points[i % count], after = round.points[(i + 1) % count];
        double edge = here.lon < 0 ? -180 : 180;
        if (crosses(before, here))
            add_point(out, edge, crossing_latitude(before, here));
        add_point(out, here.lon, here.lat);
        if (crosses(here, after))
            add_point(out, edge, crossing_latitude(here, after));
        if (crosses(here, after) || i + 1 == start + count)
            close_ring(out);
    }
}
