/* Edition 2's rivers and streams, as lines and in the field. */
#include "core/field/world.h"
#include "core/stages/valleys/state.h"
#include "tests/unit/support/lands.h"

enum { SEEDS = 4, RIVERS = 20 };

static const planet_river_point *mouth_of(const planet_course *course) {
    return &course->points[course->river.point_count - 1];
}

static void require_downhill_in_water(const planet_field *field, const planet_course *course,
                                      bool midstream) {
    size_t count = course->river.point_count;
    REQUIRE(count >= 2, "a line of %zu points", count);
    /* Counted from the mouth, so that the field is always asked there. */
    size_t asked = (count - 1) / test_stride + 1;
    spot *spots = calloc(asked, sizeof *spots);
    for (size_t i = 0; i < asked; i++)
        spots[i].up = course->points[count - 1 - i * test_stride].direction;
    read_spots(field, spots, asked, 0);
    for (size_t i = 0; i < count; i++) {
        const planet_river_point *here = &course->points[i], *before = here - (i > 0);
        const planet_window at = window_at(here->direction, 0);
        REQUIRE(here->height <= before->height, "climbs at %.7f, %.7f", at.lat, at.lon);
        REQUIRE(here->width >= before->width && here->width > 0, "narrows at %.7f, %.7f", at.lat,
                at.lon);
        if ((count - 1 - i) % test_stride)
            continue;
        const spot *found = &spots[(count - 1 - i) / test_stride];
        REQUIRE(found->water != WATER_NONE, "dry at %.7f, %.7f", at.lat, at.lon);
        REQUIRE(!midstream || fabs(found->surface - here->height) < 2e-5 * field->relief,
                "%g off its level at %.7f, %.7f", found->surface - here->height, at.lat, at.lon);
    }
    free(spots);
}

static void require_true_mouth(const planet_field *field, const planet_course *courses,
                               size_t number) {
    const planet_river *river = &courses[number].river;
    const planet_river_point *mouth = mouth_of(&courses[number]);
    const planet_window at = window_at(mouth->direction, 0);
    static const water_kind kinds[] = {[PLANET_MOUTH_SEA] = WATER_SEA,
                                       [PLANET_MOUTH_LAKE] = WATER_LAKE,
                                       [PLANET_MOUTH_SINK] = WATER_LAKE};
    /* A channel that lies within a few millimetres of the sea's level is an arm of it. */
    bool inland = mouth->height > 2e-6 * field->relief;
    if (river->mouth == PLANET_MOUTH_SEA ||
        (inland && river->mouth != PLANET_MOUTH_RIVER && river->mouth != PLANET_MOUTH_EDGE))
        REQUIRE(spot_at(field, mouth->direction, 0).water == kinds[river->mouth],
                "mouth %d is false at %.7f, %.7f", river->mouth, at.lat, at.lon);
    REQUIRE(number == 0 || river->discharge <= courses[number - 1].river.discharge, "out of order");
    if (river->joins == PLANET_JOINS_NONE) {
        REQUIRE(river->mouth != PLANET_MOUTH_RIVER, "%zu joins nothing", number);
        return;
    }
    REQUIRE(river->joins < number, "%zu joins %zu", number, river->joins);
    const planet_river_point *met = courses[river->joins].points;
    while (met < mouth_of(&courses[river->joins]) &&
           metres_apart(met->direction, mouth->direction) > 0)
        met++;
    REQUIRE(metres_apart(met->direction, mouth->direction) == 0 && met->height == mouth->height,
            "%zu misses %zu at %.7f, %.7f", number, river->joins, at.lat, at.lon);
}

TEST_SEEDS(great_rivers_fall_and_widen_in_their_water_to_a_true_mouth, SEEDS) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    recipe.radius = index == 0 ? 1 : recipe.radius;
    const planet_field *field = field_of(&recipe);
    ck_assert_uint_gt(planet_river_count(field), 500);
    planet_course rivers[RIVERS];
    for (size_t i = 0; i < RIVERS; i++) {
        rivers[i] = river_numbered(field, i);
        require_downhill_in_water(field, &rivers[i], false);
        require_true_mouth(field, rivers, i);
        REQUIRE(rivers[i].river.mouth != PLANET_MOUTH_SEA || mouth_of(&rivers[i])[-1].height > 0,
                "river %zu runs out to sea", i);
    }
    ck_assert_int_eq(rivers[0].river.mouth, PLANET_MOUTH_SEA);
    ck_assert_double_gt(mouth_of(rivers)->width, 4 * rivers->points->width);
}

/* Hot, dry air takes up to 4 m of water a year: 0.13 cubic metres a second from a square
 * kilometre. */
TEST_SEEDS(a_river_that_misses_the_sea_ends_in_a_lake_that_can_evaporate_it, SEEDS) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    recipe.moisture = -0.15;
    const planet_field *field = field_of(&recipe);
    size_t sinks = 0;
    const river_list *listed = &((const valleys *)field->world->water)->rivers;
    for (size_t number = 0; number < listed->count && sinks < 4; number++) {
        if (listed->rivers[number].mouth != PLANET_MOUTH_SINK)
            continue;
        const planet_course course = river_numbered(field, number);
        enum { SIDE = 100, STEP = 3000 };
        static spot round[SIDE * SIDE];
        const planet_river_point *mouth = mouth_of(&course);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int row = i / SIDE;
            round[i].up =
                moved(mouth->direction, STEP * (i % SIDE - SIDE / 2.0), STEP * (row - SIDE / 2.0));
        }
        read_spots(field, round, COUNT_OF(round), STEP / 2.0);
        double square_km = 0;
        for (size_t i = 0; i < COUNT_OF(round); i++)
            if (round[i].water == WATER_LAKE && fabs(round[i].surface - mouth->height) < 0.01)
                square_km += STEP * STEP / 1e6;
        REQUIRE(course.river.discharge <= 0.13 * square_km, "river %zu brings %g to %g square km",
                number, course.river.discharge, square_km);
        require_downhill_in_water(field, &course, false);
        sinks++;
    }
    ck_assert_uint_gt(sinks, 0);
}

typedef struct window_streams {
    planet_window window;
    planet_course *courses;
    size_t count;
} window_streams;

static window_streams streams_in(const planet_field *field, planet_window window) {
    window_streams found = {window, NULL, 0};
    REQUIRE_OK(planet_window_rivers(field, &window, SIZE_MAX, NULL, &found.courses, &found.count));
    return found;
}

/* Shares of the window's side, from its centre. */
typedef struct flat {
    double x, y;
} flat;

static flat projected(const planet_window *window, vec3 up) {
    vec3 centre = planet_direction(window->lat, window->lon),
         east = planet_direction(0, window->lon + 90);
    double x = vec_dot(up, east), y = vec_dot(up, vec_cross(centre, east)),
           scale = vec_angle(up, centre) * DEGREE * TRUE_RADIUS / window->size /
                   max_d(hypot(x, y), 1e-300);
    return (flat){x * scale, y * scale};
}

static void require_whole_streams(const planet_field *field, const window_streams *found) {
    for (size_t i = 0; i < found->count; i++) {
        const planet_course *course = &found->courses[i];
        require_downhill_in_water(field, course, true);
        require_true_mouth(field, found->courses, i);
        for (const planet_river_point *each = course->points; each <= mouth_of(course); each++) {
            const flat at = projected(&found->window, each->direction);
            double out = max_d(fabs(at.x), fabs(at.y)) - 0.5;
            REQUIRE(out < 0.02, "stream %zu leaves the window", i);
            REQUIRE(each < mouth_of(course) || course->river.mouth != PLANET_MOUTH_EDGE ||
                        out > -0.005,
                    "stream %zu of %.7f, %.7f, %g stops short", i, found->window.lat,
                    found->window.lon, found->window.size);
        }
    }
}

/* On a great river, at its mouth, and in the hills, by turns. */
static vec3 watery_place(const planet_field *field, int turn, uint64_t *random) {
    const planet_course river = river_numbered(field, random_next(random) % RIVERS);
    return turn % 3 == 0   ? river.points[river.river.point_count / 2].direction
           : turn % 3 == 1 ? mouth_of(&river)->direction
                           : random_upland(field, 4, random);
}

TEST_SLOW(a_windows_streams_fall_and_widen_in_their_water_to_a_true_mouth, SEEDS) {
    const planet_field *field = true_earth(10 + index);
    uint64_t random = (uint64_t)index;
    size_t total = 0;
    static const double sizes[] = {600, 5000, 9000, 3e5};
    for (size_t turn = 0; turn < COUNT_OF(sizes); turn++) {
        const window_streams found = streams_in(
            field, window_at(watery_place(field, (int)turn + index, &random), sizes[turn]));
        require_whole_streams(
            field, &(window_streams){found.window, found.courses, min_size(found.count, 150)});
        total += found.count;
        free(found.courses);
    }
    ck_assert_uint_gt(total, 50);
}

static double turn_of(flat a, flat b, flat c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Each step of each line, as its two ends. */
static flat *steps_of(const window_streams *found, size_t *count) {
    *count = 0;
    for (size_t i = 0; i < found->count; i++)
        *count += found->courses[i].river.point_count - 1;
    flat *ends = scratch(2 * *count + 1, sizeof *ends), *next = ends;
    for (const planet_course *course = found->courses; course < found->courses + found->count;
         course++)
        for (const planet_river_point *each = course->points; each < mouth_of(course); each++) {
            *next++ = projected(&found->window, each[0].direction);
            *next++ = projected(&found->window, each[1].direction);
        }
    return ends;
}

static double distance_to_step(flat point, const flat *ends) {
    double x = ends[1].x - ends[0].x, y = ends[1].y - ends[0].y;
    double along =
        clamp_d(((point.x - ends[0].x) * x + (point.y - ends[0].y) * y) / (x * x + y * y), 0, 1);
    return hypot(ends[0].x + along * x - point.x, ends[0].y + along * y - point.y);
}

/* A window of this size that has a good many streams. */
static window_streams well_watered(const planet_field *field, double size, uint64_t *random) {
    for (int tries = 0;; tries++) {
        REQUIRE(tries < 200, "no streams");
        const window_streams found = streams_in(field, window_at(random_land(field, random), size));
        if (found.count >= 5)
            return found;
        free(found.courses);
    }
}

TEST_SEEDS(streams_never_cross, SEEDS) {
    uint64_t random = (uint64_t)index;
    const window_streams found = well_watered(true_earth(20 + index), 6000, &random);
    size_t count;
    const flat *ends = steps_of(&found, &count);
    for (const flat *a = ends; a < ends + 2 * count; a += 2)
        for (const flat *b = ends; b < a; b += 2)
            REQUIRE(fabs(a->x - b->x) > 0.05 ||
                        turn_of(a[0], a[1], b[0]) * turn_of(a[0], a[1], b[1]) >= 0 ||
                        turn_of(b[0], b[1], a[0]) * turn_of(b[0], b[1], a[1]) >= 0,
                    "a crossing in %.7f, %.7f", found.window.lat, found.window.lon);
    free(found.courses);
}

/* Returns how many samples were of running water. */
static size_t require_all_listed(const planet_field *field, window_streams found) {
    vec3 centre = planet_direction(found.window.lat, found.window.lon);
    size_t count, wet = 0, strayed = 0;
    const flat *ends = steps_of(&found, &count);
    enum { SIDE = 300 };
    spot *spots = scratch((size_t)SIDE * SIDE, sizeof *spots);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        spots[i].up = moved(centre, 4 * (i % SIDE - SIDE / 2.0), 4 * (row - SIDE / 2.0));
    }
    read_spots(field, spots, (size_t)SIDE * SIDE, 0);
    for (const spot *each = spots; each < spots + (size_t)SIDE * SIDE; each++) {
        if (each->water != WATER_RIVER || wet++ % 8)
            continue;
        double nearest = 1;
        const flat at = projected(&found.window, each->up);
        for (size_t step = 0; step < count; step++)
            nearest = min_d(nearest, distance_to_step(at, ends + 2 * step));
        REQUIRE(nearest * found.window.size < 5 + mouth_of(found.courses)->width,
                "unlisted water in %.7f, %.7f", found.window.lat, found.window.lon);
    }
    for (const planet_course *course = found.courses; course < found.courses + found.count;
         course++)
        for (const planet_river_point *each = course->points; each < mouth_of(course); each++)
            strayed +=
                spot_at(field, vec_unit(vec_add(each[0].direction, each[1].direction)), 0).water ==
                WATER_NONE;
    ck_assert_uint_le(strayed, count / 100);
    free(found.courses);
    return wet;
}

TEST_SEEDS(a_small_window_lists_all_the_running_water_in_it_and_keeps_to_it, SEEDS) {
    const planet_field *field = true_earth(30 + index);
    uint64_t random = (uint64_t)index;
    size_t wet = 0;
    for (int windows = 0; windows < 3 && wet <= 20; windows++)
        wet += require_all_listed(field, well_watered(field, 1500, &random));
    ck_assert_uint_gt(wet, 20);
}

TEST_SLOW(a_window_may_hold_a_pole_or_a_continent, 1) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, 1);
    recipe.ocean = 0;
    recipe.temperature = 25;
    recipe.moisture = 1;
    const planet_field *field = field_of(&recipe);
    const planet_window windows[] = {{90, 30, 8000}, {-90, 0, 8000}, {0, 180, TRUE_RADIUS}};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        window_streams found = {windows[i], NULL, 0};
        REQUIRE_OK(
            planet_window_rivers(field, &windows[i], 15, NULL, &found.courses, &found.count));
        ck_assert_uint_gt(found.count, 5);
        require_whole_streams(field, &found);
        free(found.courses);
    }
}

TEST(a_window_is_refused_in_edition_1_or_out_of_range) {
    const planet_field *field = true_earth(1);
    const planet_window windows[] = {{91, 0, 1}, {0, NAN, 1}, {0, 0, 0}, {0, 0, 2 * TRUE_RADIUS}};
    planet_course *courses;
    size_t count;
    for (size_t i = 0; i < COUNT_OF(windows); i++)
        ck_assert_int_eq(planet_window_rivers(field, &windows[i], 1, NULL, &courses, &count),
                         PLANET_INVALID);
    ck_assert_int_eq(planet_window_rivers(seeded_field(PLANET_PRESET_EARTH, 1),
                                          &(planet_window){0, 0, 0.1}, 1, NULL, &courses, &count),
                     PLANET_INVALID);
}
