#include "tests/unit/support/planets.h"

/* Those that edition 1 has. */
enum { FIRST_PRESETS = PLANET_PRESET_VENUS };

enum { POINTS = 6000 };

TEST_SWEEP(heights_keep_to_the_range_and_the_stated_error, PLANET_PRESET_COUNT, 1,
           PLANET_PRESET_COUNT) {
    const planet_field *field = seeded_field((planet_preset)index, index);
    const planet_info info = planet_field_info(field);
    const planet_sample *full = sample_everywhere(field, POINTS, 0);
    const double spacings[] = {0.5, 0.02, 1e-3, 1e-5, 1e-7};
    for (size_t level = 0; level < COUNT_OF(spacings); level++) {
        const planet_sample *coarse = sample_everywhere(field, POINTS, spacings[level]);
        double error = planet_field_error(field, spacings[level]);
        for (size_t i = 0; i < POINTS; i++) {
            REQUIRE(coarse[i].height >= info.height_min && coarse[i].height <= info.height_max,
                    "height %g", coarse[i].height);
            REQUIRE(fabs(coarse[i].height - full[i].height) <= error,
                    "off by %g at spacing %g, bound %g", coarse[i].height - full[i].height,
                    spacings[level], error);
        }
    }
    ck_assert_double_le(planet_field_error(field, 1e-7),
                        1e-3 * (info.height_max - info.height_min) + 1e-7);
}

TEST_SWEEP(radius_and_amplitude_only_scale, FIRST_PRESETS, 1, FIRST_PRESETS) {
    planet_recipe recipe = seeded_recipe((planet_preset)index, 2);
    const planet_sample *small = sample_everywhere(field_of(&recipe), POINTS, 0.001);
    recipe.radius = 6371000;
    recipe.amplitude /= 4;
    const planet_sample *large = sample_everywhere(field_of(&recipe), POINTS, 6371);
    for (size_t i = 0; i < POINTS; i++) {
        REQUIRE(fabs(large[i].height - small[i].height * 6371000 / 4) < 1e-6, "height moved");
        REQUIRE(large[i].biome == small[i].biome && memcmp(large[i].color, small[i].color, 3) == 0,
                "biome or colour moved");
    }
}

TEST_SWEEP(the_ocean_share_is_met, 4 * FIRST_PRESETS, 1, 0) {
    static const double shares[] = {0, 0.2, 0.75, 1};
    planet_recipe recipe = seeded_recipe((planet_preset)(index / 4), index);
    /* A plain ball has no shore until a layer gives it heights. */
    const planet_layer hills = planet_layer_default(PLANET_LAYER_NOISE);
    recipe.layers = &hills;
    recipe.layer_count = recipe.preset == PLANET_PRESET_BLANK;
    recipe.ocean = shares[index % 4];
    recipe.sea_level = NAN;
    planet_census census;
    REQUIRE_OK(planet_field_census(field_of(&recipe), NULL, &census));
    ck_assert_double_eq_tol(census.ocean, recipe.ocean, 0.01);
}

TEST_EACH(level_ground_is_clear_of_the_sea_on_the_nearer_side, 2) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_BLANK, 0);
    const planet_layer peaks = planet_layer_default(PLANET_LAYER_BRUSHES);
    recipe.layers = &peaks;
    recipe.layer_count = 1;
    recipe.ocean = index ? 0.6 : 0.1;
    const planet_sample *samples = sample_everywhere(field_of(&recipe), 1000, 0);
    int deep = 0, wet = 0;
    for (size_t i = 0; i < 1000; i++) {
        wet += samples[i].water > 0;
        deep += samples[i].water > 1e-3 * recipe.amplitude;
    }
    ck_assert(index ? deep > 600 : wet < 20);
}

TEST_SWEEP(every_noise_parameter_steers_every_preset_but_blank, PLANET_PRESET_COUNT, 1,
           PLANET_PRESET_COUNT) {
    const planet_recipe usual = seeded_recipe((planet_preset)index, 1);
    const planet_sample *before = sample_everywhere(field_of(&usual), 50, 0);
    for (int change = 0; change < 7; change++) {
        planet_recipe recipe = usual;
        planet_noise_spec *noise = &recipe.main_noise;
        noise->noise = change == 0 ? (noise->noise + 1) % PLANET_NOISE_COUNT : noise->noise;
        noise->fractal = change == 1 ? (noise->fractal + 1) % PLANET_FRACTAL_COUNT : noise->fractal;
        noise->octaves = change == 2 ? 1 : noise->octaves;
        noise->frequency *= change == 3 ? 1.5 : 1;
        noise->lacunarity += change == 4 ? 0.5 : 0;
        noise->persistence *= change == 5 ? 0.5 : 1;
        noise->warp += change == 6 ? 0.5 : 0;
        const planet_sample *after = sample_everywhere(field_of(&recipe), 50, 0);
        int moved = 0;
        for (size_t i = 0; i < 50; i++)
            moved += before[i].height != after[i].height;
        REQUIRE((moved > 10) == (index != PLANET_PRESET_BLANK), "change %d moved %d", change,
                moved);
    }
}

TEST(an_earth_sized_planet_is_smooth_and_detailed_at_one_metre) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_CLASSIC, 5);
    recipe.radius = 6371000;
    recipe.amplitude = 0.0014;
    const planet_field *field = field_of(&recipe);
    double heights[400], bend = 0;
    for (int i = 0; i < 400; i++)
        heights[i] =
            sample_at(field, (vec3){-0.6, 0.48, -0.64 + i * 0.05 / recipe.radius}, 0).height;
    for (int i = 1; i < 399; i++)
        bend = max_d(bend, fabs(heights[i - 1] - 2 * heights[i] + heights[i + 1]));
    ck_assert_double_lt(bend, 0.01);
    ck_assert(heights[0] != heights[399]);
}

TEST(classic_has_all_its_biomes) {
    planet_census census;
    REQUIRE_OK(planet_field_census(seeded_field(PLANET_PRESET_CLASSIC, 42), NULL, &census));
    for (planet_biome biome = 0; biome <= PLANET_BIOME_PEAK; biome++)
        ck_assert_msg(census.biomes[biome] > 0.002, "no %s", planet_biomes[biome].name);
}

TEST(an_invalid_recipe_is_refused) {
    planet_recipe recipe = planet_recipe_default(PLANET_PRESET_NOISE);
    planet_world *world;
    recipe.main_noise.frequency = NAN;
    ck_assert_int_eq(planet_world_create(&recipe, PLANET_ISA_SCALAR, NULL, &world), PLANET_INVALID);
    ck_assert_ptr_null(world);
}
