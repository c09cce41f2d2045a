/* Edition 2's land, for tests that search for their places. Lengths are metres at Earth's size. */
#ifndef TESTS_UNIT_SUPPORT_LANDS_H
#define TESTS_UNIT_SUPPORT_LANDS_H

#include "core/field/field.h"
#include "tests/unit/support/planets.h"

#define TRUE_RADIUS 6371000.0

/* Of Earth's size. */
planet_recipe true_recipe(planet_preset preset, int seed);
const planet_field *true_earth(int seed);

typedef struct spot {
    vec3 up;
    double height, surface; /* of the ground, and of it or its water */
    water_kind water;
} spot;

/* Fills in the rest from `up`. */
void read_spots(const planet_field *field, spot *spots, size_t count, double spacing);
spot spot_at(const planet_field *field, vec3 up, double spacing);

/* Rows of `side` spots, `gap` apart, round a centre; not yet read. */
spot *spots_round(vec3 centre, int side, double gap);

vec3 moved(vec3 up, double east, double north);

/* By up to `reach` each way. Two draws in one call would be made in an order of the compiler's. */
vec3 moved_randomly(vec3 up, double reach, uint64_t *random);

double metres_apart(vec3 a, vec3 b);

/* A random place that is land when seen from afar. */
vec3 random_land(const planet_field *field, uint64_t *random);

/* The highest of some such places. */
vec3 random_upland(const planet_field *field, int tries, uint64_t *random);

vec3 on_a_lakes_shore(const planet_field *field, uint64_t *random);

planet_window window_at(vec3 centre, double size);

/* One of the great rivers. */
planet_course river_numbered(const planet_field *field, size_t number);

#endif
