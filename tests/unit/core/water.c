#include "core/field/field.h"
#include "tests/unit/support/planets.h"

enum { SEEDS = 3, RIVERS = 150 };

static planet_river_point *traced(const planet_field *field, size_t number, planet_river *river) {
    planet_river_point *points = scratch(planet_river_room(field, number), sizeof *points);
    *river = planet_river_trace(field, number, points);
    return points;
}

TEST_SWEEP(rivers_hold_water_and_never_climb, SEEDS, 1, SEEDS) {
    const planet_field *field = seeded_field(PLANET_PRESET_EARTH, index);
    ck_assert_uint_gt(planet_river_count(field), 500);
    for (size_t river = 0; river < RIVERS; river++) {
        planet_river course;
        const planet_river_point *points = traced(field, river, &course);
        for (size_t i = 1; i < course.point_count; i++) {
            const planet_sample here = sample_at(field, points[i].direction, 0);
            REQUIRE(points[i].height <= points[i - 1].height, "river %zu climbs at %zu", river, i);
            REQUIRE(here.water > 0, "river %zu is dry at %zu", river, i);
            REQUIRE(fabs(here.height + here.water - points[i].height) < 2e-6,
                    "river %zu is %g off its level at %zu", river,
                    here.height + here.water - points[i].height, i);
        }
    }
}

TEST_SWEEP(rivers_widen_and_end_in_the_sea_or_a_larger_river, SEEDS, 1, SEEDS) {
    planet_recipe riverless = seeded_recipe(PLANET_PRESET_EARTH, index);
    riverless.rivers = false;
    const planet_field *field = seeded_field(PLANET_PRESET_EARTH, index),
                       *dry = field_of(&riverless);
    for (size_t number = 0; number < RIVERS; number++) {
        planet_river river, joined;
        const planet_river_point *points = traced(field, number, &river),
                                 *mouth = &points[river.point_count - 1];
        ck_assert_double_gt(mouth->width, 2 * points[0].width);
        if (river.mouth == PLANET_MOUTH_SEA) {
            planet_biome biome = sample_at(field, mouth->direction, 0).biome;
            REQUIRE(mouth->height == 0 &&
                        (biome == PLANET_BIOME_OCEAN || biome == PLANET_BIOME_SEA_ICE),
                    "river %zu stops short of the sea", number);
            const planet_river_point *before = mouth - 1;
            REQUIRE(before->height > 0 || sample_at(dry, before->direction, 0).water == 0,
                    "river %zu runs out to sea", number);
            continue;
        }
        ck_assert_uint_lt(river.joins, number);
        const planet_river_point *larger = traced(field, river.joins, &joined);
        double gap = 1;
        for (size_t i = 0; i < joined.point_count; i++)
            gap = min_d(gap, vec_length(vec_sub(larger[i].direction, mouth->direction)));
        ck_assert_double_lt(gap, 1e-6);
    }
}

TEST_SWEEP(lakes_are_level, SEEDS, 1, SEEDS) {
    const planet_field *field = seeded_field(PLANET_PRESET_EARTH, index);
    const planet_sample *samples = sample_everywhere(field, 20000, 0);
    uint64_t random = 1;
    size_t pairs = 0;
    for (const planet_sample *lake = samples; lake < samples + 20000; lake++)
        for (int way = 0; lake->biome == PLANET_BIOME_LAKE && way < 8; way++) {
            vec3 up = vec_unit(lake->position);
            const planet_sample near =
                sample_at(field, vec_step(up, random_heading(&random, up), 0.004), 0);
            pairs += near.biome == PLANET_BIOME_LAKE;
            REQUIRE(near.biome != PLANET_BIOME_LAKE ||
                        fabs(near.height + near.water - lake->height - lake->water) < 1e-8,
                    "a lake slopes");
            REQUIRE(lake->water > 0 && lake->height + lake->water > 0,
                    "a lake is dry or at sea level");
        }
    ck_assert_uint_gt(pairs, 50);
}

TEST(the_ground_has_no_step_across_a_valley) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, 4);
    recipe.radius = 6371000;
    recipe.amplitude = 0.00125;
    const planet_field *field = field_of(&recipe);
    enum { STEPS = 4000 };
    vec3 *line = scratch(STEPS, sizeof *line);
    planet_sample *samples = scratch(STEPS, sizeof *samples);
    for (size_t river = 0; river < 40; river += 4) {
        vec3 up = traced(field, river, &(planet_river){0})[20].direction;
        for (size_t i = 0; i < STEPS; i++)
            line[i] = vec_unit(vec_step(up, vec_east(up), ((double)i - 200) * 20 / recipe.radius));
        REQUIRE_OK(planet_sample_points(field, line, STEPS, 0, NULL, samples));
        for (size_t i = 1; i < STEPS; i++)
            REQUIRE(fabs(samples[i].height - samples[i - 1].height) < 25,
                    "a cliff %zu steps from river %zu", i, river);
    }
}

TEST(other_presets_can_have_rivers_and_the_largest_world_is_bounded) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_CLASSIC, 1);
    ck_assert_uint_eq(planet_river_count(field_of(&recipe)), 0);
    recipe.rivers = true;
    ck_assert_uint_gt(planet_river_count(field_of(&recipe)), 100);
    recipe = seeded_recipe(PLANET_PRESET_EARTH, 1);
    recipe.ocean = 0.02;
    recipe.moisture = 1;
    recipe.temperature = 25;
    ck_assert_uint_le(planet_world_bytes(field_of(&recipe)->world), 16000000);
}
