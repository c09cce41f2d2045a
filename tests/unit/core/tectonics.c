#include "tests/unit/support/planets.h"

enum { POINTS = 8000 };

TEST_SWEEP(land_stays_put_when_the_spacing_changes, 3, 1, 3) {
    const planet_field *field = seeded_field(PLANET_PRESET_EARTH, index);
    const planet_sample *full = sample_everywhere(field, POINTS, 0);
    static const double limits[][2] = {{0.017, 0.035}, {0.002, 0.012}, {0.0001, 0.003}};
    for (size_t level = 0; level < COUNT_OF(limits); level++) {
        const planet_sample *coarse = sample_everywhere(field, POINTS, limits[level][0]);
        double moved = 0;
        for (size_t i = 0; i < POINTS; i++)
            moved += (coarse[i].height > 0) != (full[i].height > 0);
        ck_assert_double_lt(moved / POINTS, limits[level][1]);
    }
}

static double share_between(const planet_recipe *recipe, double low_km, double high_km) {
    const planet_sample *samples = sample_everywhere(field_of(recipe), POINTS, 0.003);
    double count = 0, per_metre = 8 / recipe->amplitude;
    for (size_t i = 0; i < POINTS; i++)
        count += samples[i].height * per_metre >= low_km && samples[i].height * per_metre < high_km;
    return count / POINTS;
}

TEST_SWEEP(heights_gather_on_plains_and_the_abyss, 2, 1, 0) {
    const planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, index);
    ck_assert_double_gt(share_between(&recipe, -6, -3), 0.45);
    ck_assert_double_gt(share_between(&recipe, -0.2, 1), 0.2);
    ck_assert_double_lt(share_between(&recipe, -2.2, -1), 0.05);
}

TEST(mountains_sets_the_height_of_ranges) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, 3);
    double usual = share_between(&recipe, 3, 99);
    ck_assert_double_gt(usual, 0.004);
    recipe.mountains = 0;
    ck_assert_double_eq(share_between(&recipe, 3, 99), 0);
    recipe.mountains = 2;
    ck_assert_double_gt(share_between(&recipe, 3, 99), 1.8 * usual);
}

TEST(one_continent_keeps_the_land_to_one_side) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, 3);
    double lopsided[2];
    for (int many = 0; many < 2; many++) {
        recipe.continents = many ? PLANET_CONTINENTS_MAX : 1;
        recipe.plates = many ? PLANET_PLATES_MAX : 3;
        const planet_sample *samples = sample_everywhere(field_of(&recipe), POINTS, 0.01);
        vec3 sum = {0};
        for (size_t i = 0; i < POINTS; i++)
            sum =
                vec_step(sum, samples[i].position, samples[i].height > 0 ? 1 / (0.29 * POINTS) : 0);
        lopsided[many] = vec_length(sum);
    }
    ck_assert_double_gt(lopsided[0], 0.5);
    ck_assert_double_lt(lopsided[1], 0.3);
}
