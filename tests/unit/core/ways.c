/* Roads and canals, on routes drawn at random over edition 2's land. */
#include "tests/unit/support/lands.h"

enum { POINTS = 6, STEPS_MAX = 6000 };

typedef struct route {
    planet_recipe recipe;
    planet_stroke strokes[2];
    planet_waypoint path[POINTS];
    const planet_field *natural;
    planet_field *built;
    vec3 middle[STEPS_MAX], side[STEPS_MAX]; /* a metre apart */
    size_t steps;
} route;

static vec3 waypoint(const route *self, size_t i) {
    return planet_direction(self->path[i].lat, self->path[i].lon);
}

static void build(route *self, size_t stroke_count) {
    planet_field_free(self->built);
    self->recipe.strokes = self->strokes;
    self->recipe.stroke_count = stroke_count;
    REQUIRE_OK(planet_field_create(self->natural->world, &self->recipe, &self->built));
}

/* It heads east, with bends from slight to hairpin, and so never crosses itself. A third are in
 * high mountains. */
static route *draw(planet_brush brush, planet_preset preset, int seed) {
    route *self = scratch(1, sizeof *self);
    uint64_t random = (uint64_t)seed;
    self->recipe = true_recipe(preset, 1);
    static const planet_field *lands[PLANET_PRESET_COUNT];
    self->natural = lands[preset] = lands[preset] ? lands[preset] : field_of(&self->recipe);
    for (size_t dry = 0; dry < POINTS / 2;) {
        vec3 at = seed % 4 == 3 && preset == PLANET_PRESET_EARTH
                      ? moved(on_a_lakes_shore(self->natural, &random), -400, 0)
                      : random_upland(self->natural, seed % 3 == 1 ? 40 : 1 + seed % 4, &random);
        dry = 0;
        for (size_t i = 0; i < POINTS; i++) {
            planet_lat_lon(at, &self->path[i].lat, &self->path[i].lon);
            dry += !spot_at(self->natural, at, 0).water;
            double east = random_between(&random, 100, 400);
            at = moved(at, east, random_between(&random, -600, 600));
        }
    }
    for (size_t i = 1; i < POINTS; i++) {
        vec3 from = waypoint(self, i - 1), to = waypoint(self, i);
        size_t steps = (size_t)metres_apart(from, to);
        for (size_t step = 0; step < steps; step++, self->steps++) {
            self->middle[self->steps] =
                vec_unit(vec_step(from, vec_sub(to, from), (double)step / (double)steps));
            self->side[self->steps] = vec_unit(vec_cross(from, vec_sub(to, from)));
        }
    }
    self->strokes[0] = planet_edition_stroke(2, brush);
    self->strokes[0].path = self->path;
    self->strokes[0].path_count = POINTS;
    self->strokes[0].max_grade = seed % 2 ? 0.04 : 0.12;
    build(self, 1);
    return self;
}

/* Along the route, this many metres to its left. */
static spot *line_of(const route *self, const planet_field *field, double left) {
    spot *line = scratch(self->steps, sizeof *line);
    for (size_t i = 0; i < self->steps; i++)
        line[i].up = vec_unit(vec_step(self->middle[i], self->side[i], left / TRUE_RADIUS));
    read_spots(field, line, self->steps, 0);
    return line;
}

static bool is_near_water(spot *const lines[5], size_t count, size_t at) {
    for (size_t i = at > 3 ? at - 3 : 0; i < min_size(at + 4, count); i++)
        if (lines[0][i].water || lines[1][i].water || lines[2][i].water || lines[3][i].water ||
            lines[4][i].water)
            return true;
    return false;
}

static planet_preset preset_for(int index) {
    return index < 12  ? PLANET_PRESET_EARTH
           : index % 2 ? PLANET_PRESET_MOON
                       : PLANET_PRESET_CLASSIC;
}

TEST_SWEEP(a_road_is_level_across_and_within_its_grade_and_fills_no_water, 16, 3, 13) {
    const route *road = draw(PLANET_BRUSH_ROAD, preset_for(index), index);
    spot *const before[] = {line_of(road, road->natural, 0), line_of(road, road->natural, -5),
                            line_of(road, road->natural, 5), line_of(road, road->natural, -3.9),
                            line_of(road, road->natural, 3.9)};
    const spot *middle = line_of(road, road->built, 0), *left = line_of(road, road->built, 3.9),
               *right = line_of(road, road->built, -3.9);
    size_t checked = 0;
    for (size_t i = 1; i + 1 < road->steps; i++) {
        REQUIRE(!before[0][i].water || middle[i].height <= before[0][i].height,
                "water is filled at step %zu", i);
        if (is_near_water(before, road->steps, i))
            continue;
        double rise = middle[i].height - middle[i - 1].height,
               bend = middle[i + 1].height - middle[i].height - rise;
        REQUIRE(fabs(rise) <= 1.01 * road->strokes[0].max_grade, "a grade of %g at %zu", rise, i);
        REQUIRE(fabs(bend) < road->strokes[0].max_grade / 3, "the grade changes by %g at %zu", bend,
                i);
        REQUIRE(fabs(left[i].height - middle[i].height) < 0.08 &&
                    fabs(right[i].height - middle[i].height) < 0.08,
                "%g and %g m across at %zu", left[i].height - middle[i].height,
                right[i].height - middle[i].height, i);
        checked++;
    }
    ck_assert_uint_gt(checked, 100);
}

TEST_SLOW(a_road_fords_the_streams_that_its_grade_can_reach, 1) {
    size_t streams = 0, level_fords = 0;
    for (int seed = 0; streams < 20; seed += 4) {
        route *road = draw(PLANET_BRUSH_ROAD, PLANET_PRESET_EARTH, seed);
        road->strokes[0].max_grade = 0.5;
        build(road, 1);
        const spot *before = line_of(road, road->natural, 0),
                   *after = line_of(road, road->built, 0);
        for (size_t i = 4; i < road->steps; i++) {
            if (before[i].water != WATER_RIVER || before[i - 1].water)
                continue;
            streams++;
            REQUIRE(after[i].water == WATER_RIVER, "a stream is lost at %zu of %d", i, seed);
            /* Below a much higher ford or end, it comes down at its full grade. */
            double over = fabs(after[i - 4].height - after[i].surface);
            REQUIRE(over < 1.5 + 4 * road->strokes[0].max_grade, "%g m over a stream", over);
            level_fords += over < 1.5;
        }
    }
    ck_assert_uint_ge(level_fords, streams * 9 / 10);
}

TEST(a_stream_keeps_its_water_across_a_deep_cutting) {
    size_t deep = 0;
    for (int seed = 1; deep < 20; seed += 12) {
        const route *road = draw(PLANET_BRUSH_ROAD, PLANET_PRESET_EARTH, seed);
        const spot *before = line_of(road, road->natural, 0),
                   *after = line_of(road, road->built, 0);
        for (size_t i = 0; i < road->steps; i++) {
            if (before[i].water != WATER_RIVER || before[i].surface - before[i].height < 0.01)
                continue;
            REQUIRE(after[i].water && after[i].surface > after[i].height,
                    "a stream is lost at %zu of %d", i, seed);
            deep += before[i].surface - after[i].surface > 10;
        }
    }
}

TEST(roads_on_one_line_keep_its_level) {
    enum { ROADS = 40 };
    route *road = draw(PLANET_BRUSH_ROAD, PLANET_PRESET_MOON, 2);
    planet_stroke *pile = scratch(ROADS, sizeof *pile);
    for (size_t i = 0; i < ROADS; i++)
        pile[i] = road->strokes[0];
    pile[0].height_m = 6;
    road->recipe.strokes = pile;
    const spot *first = line_of(road, field_of(&road->recipe), 0);
    road->recipe.stroke_count = ROADS;
    const spot *last = line_of(road, field_of(&road->recipe), 0);
    double lift = 0;
    for (size_t i = 0; i < road->steps; i++)
        lift += (last[i].height - first[i].height) / (double)road->steps;
    ck_assert_double_eq_tol(lift, 0, 1);
}

/* Closes in on the greatest step between two places: a slope comes to nothing, and a wall stays. */
static double sheer_step(const planet_field *field, spot a, spot b) {
    for (int i = 0; i < 12; i++) {
        const spot half = spot_at(field, vec_unit(vec_add(a.up, b.up)), 0);
        *(fabs(a.surface - half.surface) > fabs(half.surface - b.surface) ? &b : &a) = half;
    }
    return fabs(a.surface - b.surface);
}

static bool lies_in(const planet_changes *changes, vec3 place) {
    for (size_t i = 0; i < changes->count; i++)
        if (vec_angle(place, changes->circles[i].centre) < changes->circles[i].size / 2)
            return true;
    return false;
}

TEST_SWEEP(a_way_leaves_no_step_in_ground_or_water_and_no_change_outside_its_circles, 16, 3, 15) {
    enum { ACROSS = 1200 };
    const route *way =
        draw(index < 8 ? PLANET_BRUSH_ROAD : PLANET_BRUSH_CANAL, PLANET_PRESET_EARTH, index % 8);
    planet_changes changes;
    REQUIRE_OK(planet_field_changes(way->built, way->natural, &changes));
    static spot before[ACROSS], after[ACROSS];
    size_t changed = 0;
    for (size_t at = 0; at < way->steps; at += way->steps / 9) {
        for (size_t i = 0; i < ACROSS; i++) {
            double out = (double)i - ACROSS / 2.0;
            before[i].up = after[i].up = vec_unit(vec_step(
                way->middle[at], way->side[at], out * (0.5 + fabs(out) / 400) / TRUE_RADIUS));
        }
        read_spots(way->natural, before, ACROSS, 0);
        read_spots(way->built, after, ACROSS, 0);
        for (size_t i = 1; i < ACROSS; i++) {
            if (after[i].height == before[i].height && after[i].surface == before[i].surface)
                continue;
            changed++;
            REQUIRE(lies_in(&changes, after[i].up), "changed outside, at %zu", at);
            REQUIRE(fabs(after[i].surface - after[i - 1].surface) <
                            metres_apart(after[i].up, after[i - 1].up) ||
                        sheer_step(way->built, after[i - 1], after[i]) <
                            0.5 + sheer_step(way->natural, before[i - 1], before[i]),
                    "a step of %g m, %zu across at %zu",
                    sheer_step(way->built, after[i - 1], after[i]), i, at);
        }
    }
    ck_assert_uint_gt(changed, 100);
    free(changes.circles);
}

TEST_SWEEP(a_canal_holds_level_water_from_end_to_end, 6, 1, 6) {
    route *canal = draw(PLANET_BRUSH_CANAL, preset_for(index < 4 ? index : 8 + index), index);
    const spot *before = line_of(canal, canal->natural, 0);
    double level = INFINITY;
    for (size_t i = 0; i < canal->steps; i++)
        level = min_d(level, before[i].surface);
    if (index % 2) {
        canal->strokes[0].height_m = level += 7;
        build(canal, 1);
    }
    const spot *after = line_of(canal, canal->built, 0), *edge = line_of(canal, canal->built, 9);
    double found = NAN;
    for (size_t i = 0; i < canal->steps; i++) {
        if (before[i].water || edge[i].surface != after[i].surface)
            continue;
        found = isnan(found) ? after[i].surface : found;
        REQUIRE(after[i].water && after[i].surface == found && after[i].height < found - 2.9,
                "%g m over %g at %zu", after[i].surface, after[i].height, i);
    }
    ck_assert_double_eq_tol(found, level, index % 2 ? 0.01 : 5);
}

TEST(a_road_meets_an_earlier_one_at_its_level) {
    route *road = draw(PLANET_BRUSH_ROAD, PLANET_PRESET_MOON, 2);
    size_t at = (size_t)metres_apart(waypoint(road, 0), waypoint(road, 1)) / 2;
    road->strokes[0].height_m = 6;
    build(road, 1);
    double before = spot_at(road->built, road->middle[at], 0).height;
    planet_waypoint ends[2];
    for (int i = 0; i < 2; i++)
        planet_lat_lon(vec_unit(vec_step(road->middle[at], road->side[at], (i - 0.5) * 1e-4)),
                       &ends[i].lat, &ends[i].lon);
    road->strokes[1] = planet_edition_stroke(2, PLANET_BRUSH_ROAD);
    road->strokes[1].path = ends;
    road->strokes[1].path_count = 2;
    road->strokes[1].max_grade = 0.5;
    build(road, 2);
    ck_assert_double_eq_tol(spot_at(road->built, road->middle[at], 0).height, before, 0.6);
}

TEST(a_way_that_cannot_be_laid_is_invalid) {
    route *road = draw(PLANET_BRUSH_ROAD, PLANET_PRESET_BLANK, 0);
    const planet_stroke good = road->strokes[0];
    planet_stroke bad[6] = {good, good, good, good, good, good};
    bad[0].path = NULL;
    bad[1].path_count = 1;
    bad[2].max_grade = 0;
    bad[3].size_m = -1;
    bad[4].path = (planet_waypoint[POINTS]){{0, 0}, {0, 180}};
    bad[5].path = (planet_waypoint[POINTS]){{0, 0}, {NAN, 1}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        planet_field *field;
        road->strokes[0] = bad[i];
        REQUIRE(planet_field_create(road->natural->world, &road->recipe, &field) == PLANET_INVALID,
                "way %zu", i);
    }
}
