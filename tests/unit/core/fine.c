/* Fine layers, and layers that vary with the seed. */
#include <stdio.h>

#include "tests/unit/support/planets.h"

enum { POINTS = 2000 };

static planet_recipe blank_with(const planet_layer *layers, size_t count, int seed) {
    planet_recipe recipe = planet_edition_recipe(2, PLANET_PRESET_BLANK);
    snprintf(recipe.seed, sizeof recipe.seed, "%d", seed);
    recipe.layers = layers;
    recipe.layer_count = count;
    return recipe;
}

static planet_layer fine_layer_of(int pattern) {
    planet_layer layer = planet_edition_layer(2, PLANET_LAYER_FINE);
    layer.pattern = (planet_pattern)pattern;
    layer.noise.octaves = 8;
    return layer;
}

static const planet_sample *everywhere(const planet_recipe *recipe, double spacing) {
    return sample_everywhere(field_of(recipe), POINTS, spacing);
}

TEST_EACH(a_fine_layers_heights_do_not_follow_the_amplitude, PLANET_PATTERN_COUNT) {
    const planet_layer layer = fine_layer_of(index);
    planet_recipe low = blank_with(&layer, 1, 1), high = low;
    low.amplitude = 0.002;
    high.amplitude = 0.2;
    const planet_sample *one = everywhere(&low, 0), *other = everywhere(&high, 0);
    size_t sloping = 0;
    for (size_t i = 0; i < POINTS; i++) {
        REQUIRE(fabs(one[i].height - other[i].height) < 1e-9, "%g is not %g", one[i].height,
                other[i].height);
        sloping += one[i].slope > 3;
    }
    ck_assert_uint_gt(sloping, POINTS / 50);
    low.amplitude = 0;
    const planet_sample *flat = everywhere(&low, 0);
    for (size_t i = 0; i < POINTS; i++)
        REQUIRE(flat[i].height == 0, "a height of %g with no amplitude", flat[i].height);
}

TEST_EACH(a_fine_layer_has_no_step, PLANET_PATTERN_COUNT) {
    enum { STEPS = 100000 };
    const double step = 2e-5;
    planet_layer layer = fine_layer_of(index);
    layer.noise.octaves = 3;
    layer.density = 0.9;
    const planet_recipe recipe = blank_with(&layer, 1, 2);
    vec3 *line = scratch(STEPS, sizeof *line);
    planet_sample *samples = scratch(STEPS, sizeof *samples);
    for (size_t i = 0; i < STEPS; i++)
        line[i] = planet_direction(0.6 * step * (double)i, 45 + 0.8 * step * (double)i);
    REQUIRE_OK(planet_sample_points(field_of(&recipe), line, STEPS, 0, NULL, samples));
    for (size_t i = 1; i < STEPS; i++)
        REQUIRE(fabs(samples[i].height - samples[i - 1].height) < 8 * step * DEGREE,
                "a step at %zu", i);
}

TEST_EACH(a_fine_layer_moves_no_shore_and_keeps_to_its_bounds, PLANET_PATTERN_COUNT) {
    planet_layer layers[2] = {planet_edition_layer(2, PLANET_LAYER_NOISE), fine_layer_of(index)};
    layers[1].mask = (planet_mask){PLANET_MASK_HEIGHT, -0.3, 0.1, 2};
    layers[1].weight = 3;
    planet_recipe with = blank_with(layers, 2, 3);
    with.ocean = 0.5;
    with.radius = 6371000;
    planet_recipe without = with;
    without.layer_count = 1;
    const planet_field *field = field_of(&with);
    const planet_info info = planet_field_info(field);
    const planet_sample *full = sample_everywhere(field, POINTS, 0),
                        *plain = everywhere(&without, 0);
    size_t moved = 0;
    for (size_t i = 0; i < POINTS; i++) {
        REQUIRE((full[i].water > 0) == (plain[i].water > 0), "the shore has moved at %zu", i);
        REQUIRE(full[i].height >= info.height_min && full[i].height <= info.height_max,
                "%g is out of range", full[i].height);
        moved += full[i].height != plain[i].height;
    }
    ck_assert_uint_gt(moved, POINTS / 50);
    for (int metres = 10; metres < 100000; metres *= 5) {
        const planet_sample *coarse = sample_everywhere(field, POINTS, metres);
        double error = planet_field_error(field, metres);
        for (size_t i = 0; i < POINTS; i++)
            REQUIRE(fabs(coarse[i].height - full[i].height) <= error, "beyond the error at %d m",
                    metres);
    }
}

TEST(an_alpha_layer_buries_the_fine_layers_below_it) {
    planet_layer layers[2] = {fine_layer_of(PLANET_PATTERN_HUMMOCKS),
                              planet_edition_layer(2, PLANET_LAYER_NOISE)};
    layers[1].blend = PLANET_BLEND_ALPHA;
    layers[1].weight = 0;
    const planet_recipe recipe = blank_with(layers, 2, 4);
    const planet_sample *samples = everywhere(&recipe, 0);
    for (size_t i = 0; i < POINTS; i++)
        REQUIRE(samples[i].height == 0, "%g is left", samples[i].height);
}

static double height_with(const planet_layer *layers, size_t count, int seed) {
    const planet_recipe recipe = blank_with(layers, count, seed);
    return sample_at(field_of(&recipe), (vec3){1, 2, 3}, 0.01).height /
           planet_recipe_amplitude(&recipe);
}

TEST(rarity_leaves_a_layer_out_and_spread_scales_it) {
    enum { SEEDS = 100 };
    planet_layer layer = planet_edition_layer(2, PLANET_LAYER_NOISE);
    layer.noise.octaves = 1;
    layer.weight = 0;
    layer.offset = 0.5;
    layer.rarity = 0.3;
    layer.spread = 1;
    int absent = 0;
    double least = INFINITY, most = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        double height = height_with(&layer, 1, seed);
        absent += height == 0;
        least = height == 0 ? least : min_d(least, height);
        most = max_d(most, height);
    }
    REQUIRE(absent > 18 && absent < 42, "absent from %d", absent);
    REQUIRE(least >= 0.25 && least < 0.3 && most > 0.85 && most <= 1, "from %g to %g", least, most);
}

TEST(a_layer_that_is_left_out_leaves_the_next_ones_seed_alone) {
    planet_layer layers[2] = {planet_edition_layer(2, PLANET_LAYER_NOISE),
                              planet_edition_layer(2, PLANET_LAYER_NOISE)};
    layers[0].weight = 0;
    double kept = height_with(layers, 2, 1);
    layers[0].weight = layers[0].rarity = 1;
    ck_assert_double_eq(height_with(layers, 2, 1), kept);
}

TEST_EACH(edition_1_has_none_of_these, 3) {
    planet_layer layer = planet_edition_layer(2, index ? PLANET_LAYER_NOISE : PLANET_LAYER_FINE);
    layer.rarity = index == 1 ? 0.5 : 0;
    layer.spread = index == 2 ? 0.5 : 0;
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_BLANK, 1);
    recipe.layers = &layer;
    recipe.layer_count = 1;
    planet_world *world;
    ck_assert_int_eq(planet_world_create(&recipe, planet_isa_best(), NULL, &world), PLANET_INVALID);
}
