#include "core/field/field.h"
#include "tests/unit/support/planets.h"

enum { POINTS = 12000, SEEDS = 4 };

static double latitude_of(const planet_sample *sample) {
    return 90 - vec_angle(sample->position, (vec3){0, 1, 0});
}

TEST(deserts_gather_near_30_degrees) {
    double land[9] = {0}, desert[9] = {0};
    for (int seed = 0; seed < SEEDS; seed++) {
        const planet_sample *samples =
            sample_everywhere(seeded_field(PLANET_PRESET_EARTH, seed), POINTS, 0.005);
        for (const planet_sample *each = samples; each < samples + POINTS; each++) {
            int belt = (int)(fabs(latitude_of(each)) / 10.001);
            land[belt] += each->water == 0;
            desert[belt] += each->biome == PLANET_BIOME_DESERT;
        }
    }
    double dry = desert[2] / land[2];
    ck_assert_double_gt(dry, 0.3);
    ck_assert_double_gt(dry, 5 * desert[0] / land[0]);
    ck_assert_double_gt(dry, 5 * desert[5] / land[5]);
}

TEST_SLOW(ranges_cast_rain_shadows, 1) {
    double windward = 0, lee = 0, ranges = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        const planet_field *field = seeded_field(PLANET_PRESET_EARTH, seed);
        const planet_sample *samples = sample_everywhere(field, POINTS, 0.02);
        for (const planet_sample *peak = samples; peak < samples + POINTS; peak++) {
            double lat = fabs(latitude_of(peak)), downwind = lat < 22               ? -0.07
                                                             : lat > 40 && lat < 62 ? 0.07
                                                                                    : 0;
            vec3 up = vec_unit(peak->position);
            if (downwind == 0 || peak->height < 2.5 * PER_KM * field->relief)
                continue;
            windward += sample_at(field, vec_step(up, vec_east(up), -downwind), 0.02).moisture;
            lee += sample_at(field, vec_step(up, vec_east(up), downwind), 0.02).moisture;
            ranges++;
        }
    }
    ck_assert_double_gt(ranges, 50);
    ck_assert_double_lt(lee, 0.75 * windward);
}

static double frozen_share(const planet_recipe *recipe) {
    planet_census census;
    REQUIRE_OK(planet_field_census(field_of(recipe), NULL, &census));
    ck_assert_double_eq_tol(census.ocean, recipe->ocean, 0.01);
    return census.biomes[PLANET_BIOME_SEA_ICE] + census.biomes[PLANET_BIOME_ICE_CAP];
}

TEST(temperature_runs_from_snowball_to_hothouse) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, 7);
    ck_assert_double_eq_tol(frozen_share(&recipe), 0.08, 0.05);
    recipe.temperature = -45;
    ck_assert_double_gt(frozen_share(&recipe), 0.99);
    recipe.temperature = 30;
    ck_assert_double_lt(frozen_share(&recipe), 0.002);
}

TEST(a_steep_tilt_warms_the_poles) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, 7);
    recipe.ocean = 1;
    for (int steep = 0; steep < 2; steep++) {
        recipe.tilt = steep ? 90 : 0;
        const planet_field *field = field_of(&recipe);
        double contrast = sample_at(field, (vec3){1, 0, 0}, 0).temperature -
                          sample_at(field, (vec3){0, 1, 0}, 0).temperature;
        ck_assert_double_gt(steep ? -contrast : contrast, 15);
    }
}

TEST(clouds_follow_the_rain) {
    enum { WIDTH = 256, PIXELS = WIDTH * WIDTH / 2 };
    uint8_t *moisture = scratch(PIXELS, 1), *cloud = scratch(PIXELS, 1);
    void *const out[PLANET_MAP_COUNT] = {
        [PLANET_MAP_MOISTURE] = moisture, [PLANET_MAP_CLOUDS] = cloud};
    REQUIRE_OK(planet_map_render(seeded_field(PLANET_PRESET_EARTH, 2),
                                 &(planet_map_spec){.width = WIDTH, .spacing = 0.02}, 0, WIDTH / 2,
                                 out));
    double cover[2] = {0}, count[2] = {0};
    for (size_t i = 0; i < PIXELS; i++) {
        cover[moisture[i] > 100] += cloud[i];
        count[moisture[i] > 100]++;
    }
    ck_assert_double_gt(cover[1] / count[1], 1.5 * cover[0] / count[0]);
}
