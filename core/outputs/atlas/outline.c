/* Marching squares. A ring has one point on each of the grid's edges that leaves its region, and
 * never at either end, so no ring touches itself or another of that region. Two regions put the
 * point on the edge between them in the same place. Beyond the map's border is no region, and there
 * the point is on the border. */
#include "core/outputs/atlas/outline.h"

#include <stdlib.h>

/* The least share of an edge between a point and a node. */
#define CLEARANCE 0.08F

/* Along the map's border a point is kept at every so many nodes. */
enum { BORDER_STEP = 15 };

/* The date line is both the first column and the last. */
enum { WIDTH = COLUMNS + 1 };

/* Counter-clockwise. */
typedef enum way { EAST, NORTH, WEST, SOUTH } way;

typedef struct spot {
    int row, column;
} spot;

/* From a node in the region to one outside it. */
typedef struct crossing {
    spot from;
    way out;
} crossing;

typedef struct traced {
    uint32_t label, polygon; /* the second is the number of its outer ring */
    size_t first, count;
} traced;

typedef struct tracer {
    const regions *map;
    const survey *ground;
    planet_lon_lat *points;
    traced *rings;
    size_t point_count, ring_count;
    /* For the row's edge to the west and to the east of each node: 0 until a ring has crossed it,
     * and then one more than its polygon. */
    uint32_t *west;
    bool *east;
} tracer;

static spot stepped(spot from, way towards) {
    return (spot){from.row + (towards == SOUTH) - (towards == NORTH),
                  from.column + (towards == EAST) - (towards == WEST)};
}

static bool is_on_map(spot at) {
    return at.row >= 0 && at.row < ROWS && at.column >= 0 && at.column < WIDTH;
}

static uint32_t label_at(const tracer *self, spot at) {
    return is_on_map(at) ? self->map->labels[node_at(at.row, at.column)] : 0;
}

static bool sea_at(const tracer *self, spot at) {
    return is_sea(self->ground, node_at(at.row, at.column));
}

/* How much more of the ground round a node is one region's than the other's, in sixteenths. */
static int lead_at(const tracer *self, spot at, uint32_t own, uint32_t other) {
    int lead = 0;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++) {
            uint32_t label =
                self->map->labels[node_at(clamp_i(at.row + down, 0, ROWS - 1), at.column + across)];
            lead += ((label == own) - (label == other)) * (down ? 1 : 2) * (across ? 1 : 2);
        }
    return lead;
}

/* Of the way from one node to the next. A coast is where the heights pass the sea's level, and
 * other borders are smoothed. */
static float share_across(const tracer *self, spot from, spot to) {
    float near, far;
    if (sea_at(self, from) != sea_at(self, to)) {
        near = fabsf(self->ground->heights[node_at(from.row, from.column)]) + 1e-9F;
        far = fabsf(self->ground->heights[node_at(to.row, to.column)]) + 1e-9F;
    } else {
        uint32_t own = label_at(self, from), other = label_at(self, to);
        near = (float)max_i(lead_at(self, from, own, other), 0) + 1;
        far = (float)max_i(lead_at(self, to, other, own), 0) + 1;
        /* Smoothing would wear away a small lake or a narrow neck. */
        near = max_f(near, 0.3F * far);
        far = max_f(far, 0.3F * near);
    }
    return clamp_f(near / (near + far), CLEARANCE, 1 - CLEARANCE);
}

static planet_lon_lat place_of(double row, double column) {
    return (planet_lon_lat){column / NODES_A_DEGREE - 180, 90 - row / NODES_A_DEGREE};
}

static planet_lon_lat point_between(const tracer *self, spot a, spot b) {
    bool in_order = a.row + a.column < b.row + b.column;
    const spot from = in_order ? a : b, to = in_order ? b : a;
    double share = share_across(self, from, to);
    return place_of(from.row + share * (to.row - from.row),
                    from.column + share * (to.column - from.column));
}

static void add_point(tracer *self, planet_lon_lat point) {
    const traced *ring = &self->rings[self->ring_count];
    const planet_lon_lat *last = self->points + self->point_count - 1;
    if (self->point_count == ring->first || last->lon != point.lon || last->lat != point.lat)
        self->points[self->point_count++] = point;
}

static void add_crossing(tracer *self, crossing at) {
    const spot to = stepped(at.from, at.out);
    if (is_on_map(to))
        add_point(self, point_between(self, at.from, to));
    else if ((at.out % 2 ? at.from.column : at.from.row) % BORDER_STEP == 0)
        add_point(self, place_of(at.from.row, at.from.column));
}

/* Where three regions or four meet in a square, all go through one point, on the coast if any. */
static void add_junction(tracer *self, spot a, spot across) {
    const int row = min_i(a.row, across.row), column = min_i(a.column, across.column);
    const spot corners[] = {
        {row, column}, {row, column + 1}, {row + 1, column + 1}, {row + 1, column}};
    if (!is_on_map(corners[0]) || !is_on_map(corners[2]))
        return;
    uint32_t labels[4];
    int borders = 0, coasts = 0;
    for (int i = 0; i < 4; i++)
        labels[i] = label_at(self, corners[i]);
    for (int i = 0; i < 4; i++)
        borders += labels[i] != labels[(i + 1) % 4];
    if (borders < 3 || labels[0] == labels[2] || labels[1] == labels[3])
        return;
    for (int i = 0; i < 4; i++)
        coasts += sea_at(self, corners[i]) != sea_at(self, corners[(i + 1) % 4]);
    planet_lon_lat middle = {0};
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const spot from = corners[i], to = corners[(i + 1) % 4];
        if (coasts ? sea_at(self, from) == sea_at(self, to) : labels[i] == labels[(i + 1) % 4])
            continue;
        const planet_lon_lat point = point_between(self, from, to);
        middle = (planet_lon_lat){middle.lon + point.lon, middle.lat + point.lat};
        count++;
    }
    add_point(self, (planet_lon_lat){middle.lon / count, middle.lat / count});
}

/* Of a region that has two opposite corners of a square: the sea always passes, and of two regions
 * on land the earlier. */
static bool passes_between(const tracer *self, spot own, spot left, spot right) {
    if (sea_at(self, left) == sea_at(self, right) && sea_at(self, left) != sea_at(self, own))
        return sea_at(self, own);
    uint32_t other = label_at(self, left);
    return other != label_at(self, right) || other == 0 || other > label_at(self, own);
}

/* Keeps the region on the left. */
static crossing next_crossing(tracer *self, crossing at, uint32_t label) {
    way ahead = (at.out + 1) % 4;
    const spot outside = stepped(at.from, at.out), onward = stepped(at.from, ahead),
               beyond = stepped(outside, ahead);
    bool straight = label_at(self, onward) == label;
    add_junction(self, at.from, beyond);
    if (label_at(self, beyond) == label &&
        (straight || passes_between(self, at.from, outside, onward)))
        return (crossing){beyond, (at.out + 3) % 4};
    return straight ? (crossing){onward, at.out} : (crossing){at.from, ahead};
}

static size_t index_of(spot at) {
    return (size_t)at.row * WIDTH + (size_t)at.column;
}

static void trace_ring(tracer *self, crossing start, uint32_t polygon) {
    traced *ring = &self->rings[self->ring_count];
    *ring = (traced){label_at(self, start.from), polygon, self->point_count, 0};
    crossing at = start;
    do {
        if (at.out == WEST)
            self->west[index_of(at.from)] = polygon + 1;
        self->east[index_of(at.from)] |= at.out == EAST;
        add_crossing(self, at);
        at = next_crossing(self, at, ring->label);
    } while (at.out != start.out || index_of(at.from) != index_of(start.from));
    add_point(self, self->points[ring->first]);
    ring->count = self->point_count - ring->first;
    self->ring_count++;
}

/* Going east along each row, an outer ring is first met on entering its region, and a hole on
 * leaving it. */
static void trace_rings(tracer *self) {
    for (int row = 0; row < ROWS; row++) {
        uint32_t polygon = 0, before = 0;
        for (int column = 0; column <= WIDTH; column++) {
            const spot at = {row, column}, last = {row, column - 1};
            uint32_t label = label_at(self, at);
            if (label == before)
                continue;
            if (before && !self->east[index_of(last)])
                trace_ring(self, (crossing){last, EAST}, polygon);
            if (label && !self->west[index_of(at)])
                trace_ring(self, (crossing){at, WEST}, (uint32_t)self->ring_count);
            polygon = label ? self->west[index_of(at)] - 1 : 0;
            before = label;
        }
    }
}

/* Every ring has four or more. */
static size_t count_crossings(const regions *map) {
    size_t count = 2 * (WIDTH + ROWS);
    for (uint32_t node = 0; node + COLUMNS < NODE_COUNT; node++)
        count += 2 * (size_t)((map->labels[node] != map->labels[node + 1]) +
                              (map->labels[node] != map->labels[node + COLUMNS]));
    /* The date line's edges are there twice, and the last row's were passed over. */
    return count + 4 * ROWS + 2 * COLUMNS;
}

static int by_polygon(const void *first, const void *second) {
    const traced *a = first, *b = second;
    return a->label != b->label       ? (a->label > b->label ? 1 : -1)
           : a->polygon != b->polygon ? (a->polygon > b->polygon ? 1 : -1)
                                      : (a->first > b->first) - (a->first < b->first);
}

/* Below 0 for a hole. */
static double area_within(const planet_ring *ring) {
    double area = 0, sine, cosine;
    for (const planet_lon_lat *at = ring->points; at + 1 < ring->points + ring->count; at++) {
        sin_cos_degrees(0.5 * (at[0].lat + at[1].lat), &sine, &cosine);
        area += (at[0].lon - at[1].lon) * DEGREE * sine;
    }
    return area;
}

static void gather(outlines *self, tracer *from) {
    qsort(from->rings, from->ring_count, sizeof *from->rings, by_polygon);
    for (size_t i = 0; i < from->ring_count; i++) {
        const traced *ring = &from->rings[i];
        outline *owner = &self->of[ring->label];
        self->rings[i] = (planet_ring){self->points + ring->first, ring->count,
                                       i > 0 && ring[-1].polygon == ring->polygon};
        owner->rings = owner->rings ? owner->rings : &self->rings[i];
        owner->ring_count++;
        owner->area += area_within(&self->rings[i]);
    }
}

planet_status outlines_trace(outlines *self, const regions *map, const survey *ground) {
    /* A crossing may be followed by a junction, and a ring repeats its first point. */
    size_t crossings = count_crossings(map), rings = crossings / 4;
    *self =
        (outlines){calloc(map->count + 1, sizeof *self->of), malloc(rings * sizeof *self->rings),
                   malloc((2 * crossings + rings) * sizeof *self->points)};
    tracer pen = {map,
                  ground,
                  self->points,
                  malloc(rings * sizeof *pen.rings),
                  .west = calloc((size_t)WIDTH * ROWS, sizeof *pen.west),
                  .east = calloc((size_t)WIDTH * ROWS, sizeof *pen.east)};
    bool allocated = self->of && self->rings && self->points && pen.rings && pen.west && pen.east;
    if (allocated) {
        trace_rings(&pen);
        gather(self, &pen);
    }
    free(pen.rings);
    free(pen.west);
    free(pen.east);
    return allocated ? PLANET_OK : PLANET_NO_MEMORY;
}

void outlines_release(outlines *self) {
    free(self->of);
    free(self->rings);
    free(self->points);
}
