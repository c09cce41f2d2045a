/* Where edition 2's rivers meet each other and the sea. */
#include "tests/unit/support/lands.h"

enum { SEEDS = 6 };

/* Metres that water may fall in a hair's breadth, as over a ledge. */
#define FALL_MAX 0.5

/* Metres. The last of a channel, as it opens into the sea, is lower than this. */
#define AT_SEA_LEVEL 0.1

static const planet_field *rugged_earth(int seed) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, seed);
    recipe.ruggedness = seed % 2 ? recipe.ruggedness : 1;
    return field_of(&recipe);
}

/* The ends of the greatest rivers that have this kind of mouth. */
static vec3 *mouths_of(const planet_field *field, planet_river_mouth kind, size_t count) {
    vec3 *mouths = scratch(count, sizeof *mouths);
    for (size_t number = 0, found = 0; found < count; number++) {
        REQUIRE(number < planet_river_count(field), "too few mouths of kind %d", kind);
        const planet_course river = river_numbered(field, number);
        if (river.river.mouth == kind)
            mouths[found++] = river.points[river.river.point_count - 1].direction;
    }
    return mouths;
}

static void require_no_sheer_water(const planet_field *field, spot a, spot b) {
    while (fabs(a.surface - b.surface) >= FALL_MAX && metres_apart(a.up, b.up) > 0.01) {
        const spot middle = spot_at(field, vec_unit(vec_add(a.up, b.up)), 0);
        *(fabs(middle.surface - a.surface) > fabs(middle.surface - b.surface) ? &b : &a) = middle;
    }
    const planet_window at = window_at(a.up, 0);
    REQUIRE(fabs(a.surface - b.surface) < FALL_MAX ||
                (a.surface > b.surface ? a : b).water == WATER_NONE,
            "water steps by %g m at %.8f, %.8f", a.surface - b.surface, at.lat, at.lon);
}

TEST_SWEEP(rivers_meet_each_other_and_the_sea_at_one_level_with_no_sheer_side, 2 * SEEDS, 5,
           2 * SEEDS) {
    enum { JOINS = 4, SIDE = 48, COUNT = SIDE * SIDE };
    const planet_field *field = rugged_earth(42 + index / 2);
    const vec3 *joins = mouths_of(field, index % 2 ? PLANET_MOUTH_SEA : PLANET_MOUTH_RIVER, JOINS);
    size_t wet = 0;
    for (size_t join = 0; join < JOINS; join++) {
        spot *round = spots_round(joins[join], SIDE, index % 2 ? 150 : 40);
        read_spots(field, round, COUNT, 0);
        for (size_t i = SIDE; i < COUNT; i++) {
            if (round[i].water != WATER_NONE || round[i - SIDE].water != WATER_NONE)
                require_no_sheer_water(field, round[i], round[i - SIDE]);
            if (i % SIDE && (round[i].water != WATER_NONE || round[i - 1].water != WATER_NONE))
                require_no_sheer_water(field, round[i], round[i - 1]);
            wet += round[i].water == WATER_RIVER;
        }
    }
    ck_assert_uint_gt(wet, 100);
}

/* A great river is several kilometres wide, so it may be far from its banks. */
TEST_SEEDS(no_river_runs_on_over_the_open_sea, SEEDS) {
    enum { MOUTHS = 4, SIDE = 100, COUNT = SIDE * SIDE, GAP = 400, OFFSHORE = 5 };
    const planet_field *field = rugged_earth(42 + index);
    const vec3 *mouths = mouths_of(field, PLANET_MOUTH_SEA, MOUTHS);
    size_t rivers = 0, sea = 0;
    for (size_t mouth = 0; mouth < MOUTHS; mouth++) {
        spot *round = spots_round(mouths[mouth], SIDE, GAP);
        read_spots(field, round, COUNT, GAP / 2.0);
        for (int row = OFFSHORE; row < SIDE - OFFSHORE; row++)
            for (int column = OFFSHORE; column < SIDE - OFFSHORE; column++) {
                const spot *here = &round[row * SIDE + column];
                sea += here->water == WATER_SEA;
                if (here->water != WATER_RIVER || here->surface < AT_SEA_LEVEL)
                    continue;
                rivers++;
                int near[WATER_RIVER + 1] = {0};
                for (int down = -OFFSHORE; down <= OFFSHORE; down++)
                    for (int across = -OFFSHORE; across <= OFFSHORE; across++)
                        near[here[down * SIDE + across].water]++;
                const planet_window at = window_at(here->up, 0);
                REQUIRE(near[WATER_NONE] > 0 || near[WATER_SEA] < 2 * near[WATER_RIVER],
                        "a river %g m over the sea at %.7f, %.7f", here->surface, at.lat, at.lon);
            }
    }
    ck_assert(rivers > 20 && sea > 1000);
}
