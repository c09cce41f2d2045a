#include "tests/unit/support/planets.h"

enum { POINTS = 3000 };

TEST_EACH(a_stroke_changes_nothing_outside_itself, PLANET_BRUSH_FLATTEN + 1) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_CLASSIC, 3);
    const planet_sample *before = sample_everywhere(field_of(&recipe), POINTS, 1e-3);
    recipe.strokes = &(planet_stroke){(planet_brush)index,   40,  179, 50,
                                      index % 2 ? 1.2 : 0.3, 0.3, 25,  .image = NULL};
    recipe.stroke_count = 1;
    const planet_field *field = field_of(&recipe);
    const planet_sample *after = sample_everywhere(field, POINTS, 1e-3);
    int changed = 0;
    for (size_t i = 0; i < POINTS; i++) {
        bool same = before[i].height == after[i].height && before[i].water == after[i].water &&
                    before[i].biome == after[i].biome &&
                    memcmp(before[i].color, after[i].color, 3) == 0;
        REQUIRE(same || vec_angle(before[i].position, planet_direction(40, 179)) < 25,
                "changed outside, at %zu", i);
        REQUIRE(after[i].height < planet_field_info(field).height_max &&
                    after[i].height > planet_field_info(field).height_min,
                "cut off at %zu", i);
        changed += !same;
    }
    ck_assert_int_gt(changed, 20);
}

TEST(flatten_makes_a_true_plane_at_the_grounds_height) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, 3);
    recipe.radius = 6371000;
    const planet_info natural = planet_field_info(field_of(&recipe));
    const vec3 up = planet_direction(36, 90);
    const planet_stroke strokes[] = {
        {PLANET_BRUSH_HILL, 36, 90, 0.2, 0.01, 0.3, 0, .image = NULL},
        {PLANET_BRUSH_FLATTEN, 36, 90, 0.1, NAN, 0.3, 0, .image = NULL}};
    recipe.strokes = strokes;
    recipe.stroke_count = 1;
    const planet_sample hilltop = sample_at(field_of(&recipe), up, 0);
    recipe.stroke_count = 2;
    const planet_field *field = field_of(&recipe);
    uint64_t random = 1;
    for (int i = 0; i < 200; i++) {
        vec3 heading = random_heading(&random, up);
        const planet_sample site = sample_at(
            field, vec_step(up, heading, random_between(&random, 0, 0.034 * DEGREE)), i % 2 * 500);
        REQUIRE(fabs(vec_dot(vec_sub(site.position, hilltop.position), up)) < 0.01,
                "off the plane by %g m", vec_dot(vec_sub(site.position, hilltop.position), up));
    }
    ck_assert(planet_field_info(field).height_max == natural.height_max &&
              planet_field_info(field).height_min == natural.height_min);
}

TEST(a_stroke_well_within_the_range_of_heights_leaves_it_alone) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, 0);
    const planet_info natural = planet_field_info(field_of(&recipe));
    recipe.strokes = &(planet_stroke){PLANET_BRUSH_CRATER, 15, 20, 20, 1, 0.3, 0, .image = NULL};
    recipe.stroke_count = 1;
    ck_assert(planet_field_info(field_of(&recipe)).height_min == natural.height_min);
}

/* An image's texels would bend the ground only along their own rows and columns, and its 16 bits
 * would leave terraces. */
TEST_EACH(a_built_in_brush_has_detail_finer_than_any_image, PLANET_BRUSH_DUNE) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_BLANK, 1);
    recipe.strokes = &(planet_stroke){(planet_brush)index, 0, 0, 60, 1, 0.1, 0, .image = NULL};
    recipe.stroke_count = 1;
    const planet_field *field = field_of(&recipe);
    double texel = 2 * 0.57735 / 128, gained = 0, popped = 0;
    for (int i = 0; i < 500; i++) {
        vec3 place = planet_direction(i % 7, -20 + 0.08 * i);
        double full = sample_at(field, place, 0).height,
               near = sample_at(field, place, 0.6 * texel).height;
        gained = max_d(gained, fabs(full - near));
        popped = max_d(popped, fabs(near - sample_at(field, place, 0.8 * texel).height));
    }
    ck_assert_double_gt(gained, 1e-4 * recipe.amplitude);
    ck_assert_double_lt(popped, 0.2 * recipe.amplitude);
}
