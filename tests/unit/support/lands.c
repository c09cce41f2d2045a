#include "tests/unit/support/lands.h"

#include <stdio.h>

#include "core/foundations/sphere/tour.h"

planet_recipe true_recipe(planet_preset preset, int seed) {
    planet_recipe recipe = planet_edition_recipe(2, preset);
    snprintf(recipe.seed, sizeof recipe.seed, "%d", seed);
    recipe.radius = TRUE_RADIUS;
    return recipe;
}

const planet_field *true_earth(int seed) {
    const planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, seed);
    return field_of(&recipe);
}

void read_spots(const planet_field *field, spot *spots, size_t count, double spacing) {
    const field_query query = {(float)(spacing / TRUE_RADIUS), PLANET_WATER_FLAT, FIELD_SHAPE};
    /* Neighbours in turn, which share the working out of their valleys. */
    vec3 *ups = calloc(count + 1, sizeof *ups);
    for (size_t i = 0; i < count; i++)
        ups[i] = spots[i].up;
    tour_stop *tour = tour_plan(ups, count);
    for (size_t first = 0; first < count; first += BATCH) {
        direction_batch points;
        field_values values;
        batch_seal(&points, min_size(BATCH, count - first));
        for (size_t i = 0; i < points.count; i++)
            batch_set(&points, i, ups[tour[first + i].number]);
        field_evaluate(field, &query, &points, &values);
        for (size_t i = 0; i < points.count; i++)
            spots[tour[first + i].number] =
                (spot){ups[tour[first + i].number], values.ground.height[i] * field->relief,
                       values.elevation[i] * field->relief, values.water.kind[i]};
    }
    free(tour);
    free(ups);
}

spot spot_at(const planet_field *field, vec3 up, double spacing) {
    spot found = {.up = up};
    read_spots(field, &found, 1, spacing);
    return found;
}

spot *spots_round(vec3 centre, int side, double gap) {
    spot *spots = scratch((size_t)side * (size_t)side, sizeof *spots);
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            spots[row * side + column].up =
                moved(centre, gap * (column - (side - 1) / 2.0), gap * (row - (side - 1) / 2.0));
    return spots;
}

vec3 moved(vec3 up, double east, double north) {
    vec3 eastward = vec_east(up);
    return vec_unit(vec_step(vec_step(up, eastward, east / TRUE_RADIUS), vec_cross(up, eastward),
                             north / TRUE_RADIUS));
}

vec3 moved_randomly(vec3 up, double reach, uint64_t *random) {
    double east = random_between(random, -reach, reach),
           north = random_between(random, -reach, reach);
    return moved(up, east, north);
}

double metres_apart(vec3 a, vec3 b) {
    return TRUE_RADIUS * vec_length(vec_sub(a, b));
}

vec3 random_land(const planet_field *field, uint64_t *random) {
    return random_upland(field, 1, random);
}

vec3 random_upland(const planet_field *field, int tries, uint64_t *random) {
    spot best = {.height = -INFINITY};
    for (int looks = 0; tries > 0; looks++) {
        REQUIRE(looks < 100000, "no land");
        const spot here = spot_at(field, random_direction(random), 1e5);
        tries -= here.water == WATER_NONE;
        best = here.water == WATER_NONE && here.height > best.height ? here : best;
    }
    return best.up;
}

vec3 on_a_lakes_shore(const planet_field *field, uint64_t *random) {
    spot here;
    do
        here = spot_at(field, random_direction(random), 3e4);
    while (here.water != WATER_LAKE || spot_at(field, here.up, 0).water != WATER_LAKE);
    while (here.water == WATER_LAKE)
        here = spot_at(field, moved(here.up, 500, 0), 0);
    return here.up;
}

planet_window window_at(vec3 centre, double size) {
    planet_window window = {.size = size};
    planet_lat_lon(centre, &window.lat, &window.lon);
    return window;
}

planet_course river_numbered(const planet_field *field, size_t number) {
    planet_river_point *points = scratch(planet_river_room(field, number), sizeof *points);
    return (planet_course){planet_river_trace(field, number, points), points};
}
