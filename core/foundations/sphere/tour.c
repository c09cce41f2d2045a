/* Morton's order on each face of the cube. */
#include "core/foundations/sphere/tour.h"

#include <stdlib.h>

#include "core/foundations/sphere/cube.h"

enum { BITS = 24 };

static uint64_t rank_of(vec3 direction) {
    cube_places at;
    cube_place((1 << BITS) - 1, direction, &at, 0);
    uint64_t rank = (uint64_t)at.face[0], row = (uint64_t)at.row[0],
             column = (uint64_t)at.column[0];
    for (int bit = BITS; bit-- > 0;)
        rank = rank << 2 | (row >> bit & 1) << 1 | (column >> bit & 1);
    return rank;
}

static int by_rank(const void *first, const void *second) {
    const tour_stop *a = first, *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->number > b->number) - (a->number < b->number);
}

tour_stop *tour_plan(const vec3 *directions, size_t count) {
    tour_stop *stops = planet_alloc(count * sizeof *stops);
    if (!stops)
        return NULL;
    for (size_t i = 0; i < count; i++)
        stops[i] = (tour_stop){rank_of(directions[i]), i};
    qsort(stops, count, sizeof *stops, by_rank);
    return stops;
}
