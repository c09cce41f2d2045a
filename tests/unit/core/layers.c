#include "core/stages/stamps/stamp_set.h"
#include "tests/unit/support/planets.h"

enum { POINTS = 3000 };

static planet_recipe recipe_with(const planet_layer *layers, size_t count) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_BLANK, 1);
    recipe.edition = count && layers->type == PLANET_LAYER_FINE ? 2 : 1;
    recipe.amplitude = 0.1;
    recipe.layers = layers;
    recipe.layer_count = count;
    return recipe;
}

static const planet_field *field_with(const planet_layer *layers, size_t count) {
    const planet_recipe recipe = recipe_with(layers, count);
    return field_of(&recipe);
}

/* A smooth pattern that wraps from side to side. */
static const planet_image *wavy_image(void) {
    enum { WIDTH = 96, HEIGHT = 48 };
    uint16_t *samples = scratch((size_t)WIDTH * HEIGHT, sizeof *samples);
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++)
            samples[row * WIDTH + column] =
                (uint16_t)(32768 + 30000 * planet_direction(row * 7.0, column * 720.0 / WIDTH).x);
    planet_image *image = scratch(1, sizeof *image);
    *image = (planet_image){WIDTH, HEIGHT, 1, samples};
    return image;
}

static planet_layer smooth_layer(int type) {
    planet_layer layer = planet_edition_layer(2, (planet_layer_type)type);
    layer.size = type == PLANET_LAYER_FINE ? 30 : layer.size;
    layer.images[0] = type == PLANET_LAYER_HEIGHTMAP ? wavy_image() : NULL;
    layer.smoothing = 0.7;
    layer.erosion = 0.7;
    layer.count *= type == PLANET_LAYER_BRUSHES ? 5 : 1;
    return layer;
}

TEST_EACH(a_layer_has_no_step_along_a_cubes_edges_the_date_line_or_a_pole,
          PLANET_LAYER_TYPE_COUNT) {
    const planet_layer layer = smooth_layer(index);
    const planet_field *field = field_with(&layer, 1);
    double lowest = 1, highest = -1;
    for (int step = 0; step <= 600; step++) {
        double t = step / 300.0 - 1, gap = 1e-7;
        const vec3 pairs[][2] = {{{1, 1 - gap, t}, {1 - gap, 1, t}},
                                 {{t, -1, gap - 1}, {t, gap - 1, -1}},
                                 {{-1, 3 * t, gap}, {-1, 3 * t, -gap}},
                                 {{gap * t, 1, gap}, {-gap, 1, -gap * t}}};
        for (size_t i = 0; i < COUNT_OF(pairs); i++) {
            double first = sample_at(field, pairs[i][0], 1e-3).height,
                   second = sample_at(field, pairs[i][1], 1e-3).height;
            REQUIRE(fabs(first - second) < 5e-6, "a step of %g in pair %zu at %g", first - second,
                    i, t);
            lowest = min_d(lowest, first);
            highest = max_d(highest, first);
        }
    }
    ck_assert_double_gt(highest - lowest, 0.01);
}

/* What is left of a rise when its steeper half is taken again and again: nothing, on a slope. */
static double step_between(const planet_field *field, vec3 from, vec3 to) {
    double ends[2] = {sample_at(field, from, 2e-3).height, sample_at(field, to, 2e-3).height};
    for (int halving = 0; halving < 12; halving++) {
        vec3 middle = vec_unit(vec_add(from, to));
        double height = sample_at(field, middle, 2e-3).height;
        bool first_half = fabs(height - ends[0]) > fabs(height - ends[1]);
        *(first_half ? &to : &from) = middle;
        ends[first_half] = height;
    }
    return fabs(ends[0] - ends[1]);
}

TEST_SWEEP(a_layer_is_continuous_and_keeps_to_its_error, PLANET_LAYER_TYPE_COUNT, 1, 0) {
    const planet_layer layer = smooth_layer(index);
    const planet_field *field = field_with(&layer, 1);
    enum { STEPS = 60000 };
    vec3 *line = scratch(STEPS, sizeof *line);
    planet_sample *fine = scratch(STEPS, sizeof *fine), *coarse = scratch(STEPS, sizeof *coarse);
    for (size_t i = 0; i < STEPS; i++)
        line[i] = planet_direction(20 + 5e-4 * (double)i, 1e-3 * (double)i);
    REQUIRE_OK(planet_sample_points(field, line, STEPS, 2e-3, NULL, fine));
    REQUIRE_OK(planet_sample_points(field, line, STEPS, 0.03, NULL, coarse));
    double error = planet_field_error(field, 0.03) + planet_field_error(field, 2e-3);
    for (size_t i = 1; i < STEPS; i++) {
        REQUIRE(fabs(fine[i].height - fine[i - 1].height) < 1e-4 ||
                    step_between(field, line[i - 1], line[i]) < 2e-6,
                "a step at %zu", i);
        REQUIRE(fabs(fine[i].height - coarse[i].height) <= error, "beyond the error at %zu", i);
    }
}

TEST_EACH(blends_combine_a_layer_with_those_below, PLANET_BLEND_COUNT) {
    planet_layer layers[2] = {planet_layer_default(PLANET_LAYER_NOISE),
                              planet_layer_default(PLANET_LAYER_NOISE)};
    layers[1].seed = 77;
    const planet_sample *below = sample_everywhere(field_with(layers, 1), POINTS, 0.01),
                        *own = sample_everywhere(field_with(layers + 1, 1), POINTS, 0.01);
    layers[1].blend = (planet_blend)index;
    const planet_sample *both = sample_everywhere(field_with(layers, 2), POINTS, 0.01);
    for (size_t i = 0; i < POINTS; i++) {
        double a = below[i].height, b = own[i].height;
        const double expected[PLANET_BLEND_COUNT] = {a + b, 10 * a * b, min_d(a, b), max_d(a, b),
                                                     b};
        REQUIRE(fabs(both[i].height - expected[index]) < 1e-7, "%g is not %g", both[i].height,
                expected[index]);
    }
}

TEST(masks_hide_a_layer_by_latitude_height_or_noise) {
    planet_layer layers[2] = {planet_layer_default(PLANET_LAYER_NOISE),
                              planet_layer_default(PLANET_LAYER_NOISE)};
    layers[1].weight = 0;
    layers[1].offset = 1;
    const planet_sample *below = sample_everywhere(field_with(layers, 1), POINTS, 0.01);
    const planet_mask masks[] = {{PLANET_MASK_LATITUDE, 31, 29, 0},
                                 {PLANET_MASK_HEIGHT, -0.01, 0.01, 0},
                                 {PLANET_MASK_NOISE, -0.01, 0.01, 3}};
    for (size_t kind = 0; kind < COUNT_OF(masks); kind++) {
        layers[1].mask = masks[kind];
        const planet_sample *both = sample_everywhere(field_with(layers, 2), POINTS, 0.01);
        double raised = 0;
        for (size_t i = 0; i < POINTS; i++) {
            bool shown = both[i].height - below[i].height > 0.05;
            double inside = kind == 0 ? 0.5 - fabs(vec_unit(below[i].position).y) : below[i].height;
            REQUIRE(kind == 2 || fabs(inside) < 1e-3 || shown == (inside > 0),
                    "mask %zu is wrong at %zu", kind, i);
            raised += shown;
        }
        ck_assert_double_eq_tol(raised / POINTS, 0.5, 0.15);
    }
}

TEST(terraces_make_level_ground_and_erosion_gentle_ground) {
    planet_layer layer = planet_layer_default(PLANET_LAYER_NOISE);
    double gentle[3] = {0};
    for (int kind = 0; kind < 3; kind++) {
        layer.terraces = kind == 1 ? 6 : 0;
        layer.erosion = kind == 2;
        const planet_sample *samples = sample_everywhere(field_with(&layer, 1), POINTS, 1e-3);
        for (size_t i = 0; i < POINTS; i++)
            gentle[kind] += samples[i].slope < 8;
    }
    ck_assert_double_gt(gentle[1], 2 * gentle[0]);
    ck_assert_double_gt(gentle[2], 1.3 * gentle[0]);
}

TEST(craters_are_alike_at_every_scale) {
    const planet_layer layer = planet_layer_default(PLANET_LAYER_CRATERS);
    const planet_field *field = field_with(&layer, 1);
    for (int level = 0; level < 5; level++) {
        double spacing = 0.01 / (1 << 3 * level), dents = 0;
        const planet_sample *coarse = sample_everywhere(field, 1000, spacing),
                            *fine = sample_everywhere(field, 1000, spacing / 8);
        for (size_t i = 0; i < 1000; i++)
            dents += coarse[i].height - fine[i].height > 0.02 * spacing;
        REQUIRE(dents > 30 && dents < 500, "%g dents at spacing %g", dents, spacing);
    }
}

TEST(a_built_in_brush_counts_its_image_and_its_shape_as_memory) {
    stamp_set set = {0};
    ck_assert_int_eq(stamp_set_init(&set, 0, 0), PLANET_OK);
    size_t empty = stamp_set_bytes(&set);
    const brush *added =
        stamp_set_brush(&set, PLANET_BRUSH_MESA, NULL, 1, noise_kernel_for(PLANET_ISA_SCALAR));
    ck_assert_uint_eq(stamp_set_bytes(&set) - empty, added->image.bytes + sizeof(brush_shape));
    stamp_set_release(&set);
}
