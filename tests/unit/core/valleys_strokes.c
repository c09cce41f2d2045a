/* Strokes across edition 2's rivers and lakes. */
#include "tests/unit/support/lands.h"

enum { STEPS = 6000, WAYS = 6 };

/* Degrees: 11 km. */
#define STROKE_SIZE 0.1

static vec3 on_a_river(const planet_field *field, uint64_t *random) {
    const planet_course river = river_numbered(field, 20 + random_next(random) % 60);
    const planet_river_point *point = &river.points[river.river.point_count / 2];
    while (spot_at(field, point->direction, 0).water != WATER_RIVER)
        point--;
    return point->direction;
}

/* How far water stands over its neighbour's surface. */
static double overhang(const spot *a, const spot *b) {
    return max_d(a->water > WATER_SEA ? a->surface - b->surface : 0,
                 b->water > WATER_SEA ? b->surface - a->surface : 0);
}

/* Closes in on the greatest step between two places: a slope comes to nothing, and a wall stays. */
static double sheer_step(const planet_field *field, spot a, spot b) {
    for (int i = 0; i < 8; i++) {
        const spot middle = spot_at(field, vec_unit(vec_add(a.up, b.up)), 0);
        *(overhang(&a, &middle) > overhang(&middle, &b) ? &b : &a) = middle;
    }
    return overhang(&a, &b);
}

TEST_SWEEP(a_stroke_leaves_no_wall_of_water_and_nothing_changed_outside,
           4 * (PLANET_BRUSH_FLATTEN + 1), 3, 35) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    const planet_field *natural = field_of(&recipe);
    uint64_t random = (uint64_t)index;
    vec3 centre = index % 2 ? on_a_river(natural, &random) : on_a_lakes_shore(natural, &random);
    planet_stroke stroke = planet_edition_stroke(2, (planet_brush)(index / 4));
    planet_lat_lon(centre, &stroke.lat, &stroke.lon);
    stroke.size = STROKE_SIZE;
    stroke.height = index % 4 < 2 ? 0.02 : -0.02;
    if (stroke.brush == PLANET_BRUSH_FLATTEN)
        stroke.height += spot_at(natural, centre, 0).surface / natural->relief;
    recipe.strokes = &stroke;
    recipe.stroke_count = 1;
    const planet_field *field = field_of(&recipe);
    static spot before[STEPS], after[STEPS];
    size_t changed = 0;
    for (int way = 0; way < WAYS; way++) {
        vec3 heading = random_heading(&random, centre);
        for (size_t i = 0; i < STEPS; i++)
            before[i].up = after[i].up =
                vec_unit(vec_step(centre, heading, (2 * (double)i - STEPS) / TRUE_RADIUS));
        read_spots(natural, before, STEPS, 0);
        read_spots(field, after, STEPS, 0);
        for (size_t i = 1; i < STEPS; i++) {
            bool same = after[i].surface == before[i].surface &&
                        after[i].height == before[i].height && after[i].water == before[i].water;
            REQUIRE(same || vec_angle(after[i].up, centre) < STROKE_SIZE / 2, "changed outside");
            changed += !same && before[i].water > WATER_SEA;
            REQUIRE(after[i].water != WATER_LAKE || after[i].surface == before[i].surface,
                    "a lake has left its level");
            double added =
                overhang(&after[i - 1], &after[i]) - overhang(&before[i - 1], &before[i]);
            REQUIRE(added < 0.5 || sheer_step(field, after[i - 1], after[i]) < 0.5,
                    "a wall of %g m under a stroke at %.7f, %.7f", added, stroke.lat, stroke.lon);
        }
    }
    ck_assert_uint_gt(changed, 0);
}
