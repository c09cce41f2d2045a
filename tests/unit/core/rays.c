/* Rays, against a search of every short step. */
#include "tests/unit/support/lands.h"

static planet_hit cast(const planet_field *field, planet_ray ray, double spacing, bool water) {
    planet_hit hit;
    REQUIRE_OK(planet_raycast(field, &ray, 1, spacing, water, NULL, &hit));
    return hit;
}

static double top_at(const planet_field *field, vec3 up, double spacing) {
    const planet_sample sample = sample_at(field, up, spacing);
    return sample.height + sample.water;
}

static vec3 over_ground(const planet_field *field, vec3 up, double clearance, double spacing) {
    return vec_scale(up, field->radius + top_at(field, up, spacing) + clearance);
}

static planet_ray ray_between(vec3 from, vec3 to) {
    return (planet_ray){from, vec_unit(vec_sub(to, from)), vec_length(vec_sub(to, from))};
}

/* The deepest that a ray runs under the surface before `end`. */
static double deepest_before(const planet_field *field, planet_ray ray, double end, size_t steps,
                             double spacing) {
    double deepest = -INFINITY;
    for (size_t first = 0; first < steps; first += BATCH) {
        direction_batch points;
        field_values values;
        double distances[BATCH];
        for (size_t i = 0; i < BATCH; i++) {
            vec3 point =
                vec_step(ray.origin, ray.direction, end * (double)(first + i) / (double)steps);
            distances[i] = vec_length(point);
            batch_set(&points, i, vec_unit(point));
        }
        batch_seal(&points, BATCH);
        field_evaluate(
            field, &(field_query){field_spacing(field, spacing), PLANET_WATER_FLAT, FIELD_SHAPE},
            &points, &values);
        for (size_t i = 0; i < BATCH; i++)
            deepest =
                max_d(deepest, field->radius + values.elevation[i] * field->relief - distances[i]);
    }
    return deepest;
}

/* Tolerances are metres at Earth's size. */
static planet_hit require_no_earlier_hit(const planet_field *field, planet_ray ray,
                                         double spacing) {
    const planet_hit hit = cast(field, ray, spacing, true);
    double metre = field->radius / TRUE_RADIUS;
    double missed = deepest_before(field, ray, isnan(hit.distance) ? ray.length : hit.distance,
                                   16 * BATCH, spacing);
    REQUIRE(missed < 0.1 * metre + 0.05 * spacing, "it ran %g m under the ground", missed / metre);
    return hit;
}

/* Returns whether it hit. */
static bool require_first_hit(const planet_field *field, planet_ray ray, double spacing) {
    const planet_hit hit = require_no_earlier_hit(field, ray, spacing);
    double metre = field->radius / TRUE_RADIUS;
    if (isnan(hit.distance))
        return false;
    const planet_sample sample = sample_at(field, vec_unit(hit.position), spacing);
    double off = vec_length(hit.position) - field->radius - sample.height - sample.water;
    REQUIRE(fabs(off) < 0.01 * metre, "the hit is %g m off the surface", off / metre);
    ck_assert(hit.water == (sample.water > 0) && hit.distance <= ray.length);
    ck_assert_double_lt(
        vec_length(vec_sub(vec_step(ray.origin, ray.direction, hit.distance), hit.position)),
        0.01 * metre + 0x1p-21 * field->relief /* a few steps of a float */);
    ck_assert_double_lt(vec_angle(hit.normal, hit.water ? hit.position : sample.normal), 1);
    return true;
}

static const struct {
    int edition;
    planet_preset preset;
    double radius, spacing;
} planets[] = {{2, PLANET_PRESET_EARTH, TRUE_RADIUS, 0},
               {2, PLANET_PRESET_EARTH, TRUE_RADIUS, 20},
               {2, PLANET_PRESET_EARTH, 1, 0},
               {2, PLANET_PRESET_DESERT, 3390000, 0},
               {2, PLANET_PRESET_MOON, 1737000, 0},
               {2, PLANET_PRESET_SCULPTED, 100, 0},
               {1, PLANET_PRESET_EARTH, TRUE_RADIUS, 0},
               {1, PLANET_PRESET_ASTEROID, 500, 0},
               {1, PLANET_PRESET_TOY, 1, 0}};

TEST_SWEEP(lines_of_sight_stop_at_the_first_ground_and_agree_with_samples, COUNT_OF(planets), 1,
           4) {
    planet_recipe recipe = planet_edition_recipe(planets[index].edition, planets[index].preset);
    recipe.radius = planets[index].radius;
    const planet_field *field = field_of(&recipe);
    double metre = field->radius / TRUE_RADIUS, spacing = planets[index].spacing;
    uint64_t random = 5;
    int hits = 0, rays = 40;
    for (int i = 0; i < rays; i++) {
        vec3 from = random_upland(field, 1 + i % 8, &random);
        vec3 to = moved_randomly(from, 1500, &random);
        double eye = metre * (i % 2 ? 2 : 60), target = metre * (i % 4 ? 5 : -5);
        hits += require_first_hit(field,
                                  ray_between(over_ground(field, from, eye, spacing),
                                              over_ground(field, to, target, spacing)),
                                  spacing);
    }
    ck_assert(hits >= rays / 4 && hits < rays);
}

TEST(a_long_ray_finds_a_spire_far_narrower_than_its_first_steps) {
    for (int edition = 1; edition <= 2; edition++) {
        planet_recipe recipe = planet_edition_recipe(edition, PLANET_PRESET_MOON);
        planet_stroke spire = planet_edition_stroke(edition, PLANET_BRUSH_HILL);
        spire.size = 0.002;
        spire.height = 1;
        recipe.radius = TRUE_RADIUS;
        recipe.strokes = &spire;
        recipe.stroke_count = 1;
        const planet_field *field = field_of(&recipe);
        vec3 inside = over_ground(field, (vec3){1, 0, 0}, -0.05 * field->relief, 0);
        const planet_hit hit = cast(
            field, (planet_ray){vec_add(inside, (vec3){0, 0, 3e5}), {0, 0, -1}, INFINITY}, 0, true);
        ck_assert_double_eq_tol(hit.distance, 3e5, 250);
    }
}

TEST(a_long_ray_finds_the_corners_of_small_regions) {
    planet_recipe recipe = planet_edition_recipe(1, PLANET_PRESET_BLANK);
    planet_layer cells = planet_edition_layer(1, PLANET_LAYER_CELLS);
    cells.count = 100000;
    recipe.layers = &cells;
    recipe.layer_count = 1;
    const planet_field *field = field_of(&recipe);
    uint64_t random = 3;
    for (int i = 0; i < 200; i++) {
        vec3 up = random_upland(field, 4, &random);
        require_no_earlier_hit(
            field, (planet_ray){over_ground(field, up, 0.1 * field->relief, 0), vec_east(up), 0.1},
            0);
    }
}

TEST(rays_from_space_from_the_ground_and_from_inside) {
    const planet_field *field = true_earth(3);
    uint64_t random = 1;
    vec3 up = random_land(field, &random), down = vec_scale(up, -1),
         ground = over_ground(field, up, 0, 0);
    double far = 1e10, gap = far - vec_length(ground);
    ck_assert_double_eq_tol(
        cast(field, (planet_ray){vec_scale(up, far), down, INFINITY}, 0, true).distance, gap, 0.01);
    ck_assert(
        isnan(cast(field, (planet_ray){vec_scale(up, far), down, gap - 0.1}, 0, true).distance));
    ck_assert(isnan(cast(field, (planet_ray){vec_scale(up, far), up, INFINITY}, 0, true).distance));
    ck_assert(isnan(cast(field, (planet_ray){ground, up, INFINITY}, 0, true).distance));
    ck_assert_double_lt(cast(field, (planet_ray){ground, down, 1}, 0, true).distance, 0.01);
    const vec3 insides[] = {{0, 0, 0}, vec_scale(ground, 0.5), vec_step(ground, down, 1)};
    for (size_t i = 0; i < 2 * COUNT_OF(insides); i++)
        ck_assert_double_eq(cast(field, (planet_ray){insides[i / 2], up, 10}, 0, i % 2).distance,
                            0);
    planet_hit hit;
    ck_assert_int_eq(planet_raycast(field, &(planet_ray){up, {0, 0, 0}, 1}, 1, 0, true, NULL, &hit),
                     PLANET_INVALID);
}

TEST(water_stops_rays_unless_they_are_let_through) {
    const planet_field *field = true_earth(3);
    uint64_t random = 2;
    spot *round_a_lake = spots_round(on_a_lakes_shore(field, &random), 6, 3000);
    int wet = 0;
    for (int i = 0; i < 72; i++) {
        vec3 up = i < 36 ? round_a_lake[i].up : planet_direction(i - 50, 40 * i % 360);
        const planet_sample sample = sample_at(field, up, 0);
        const planet_ray ray = {vec_scale(up, TRUE_RADIUS + 2e4), vec_scale(up, -1), INFINITY};
        const planet_hit top = cast(field, ray, 0, true), bed = cast(field, ray, 0, false);
        ck_assert_double_eq_tol(top.distance, 2e4 - sample.height - sample.water, 0.01);
        ck_assert_double_eq_tol(bed.distance, 2e4 - sample.height, 0.01);
        ck_assert(top.water == (sample.water > 0) && !bed.water);
        ck_assert(isnan(cast(field, (planet_ray){top.position, up, 1e5}, 0, true).distance));
        wet += top.water && top.distance < 2e4 - 1;
    }
    ck_assert_int_gt(wet, 0);
}

static bool has_waited(void *calls) {
    return ++*(int *)calls > 2;
}

TEST(one_long_ray_can_be_cancelled) {
    const planet_recipe recipe = planet_edition_recipe(1, PLANET_PRESET_EARTH);
    const planet_field *field = field_of(&recipe);
    int calls = 0;
    planet_hit hit;
    uint64_t random = 1;
    planet_ray skimming;
    do {
        vec3 up = random_upland(field, 20, &random);
        skimming = (planet_ray){over_ground(field, up, 1e-4, 0), vec_east(up), INFINITY};
    } while (!isnan(cast(field, skimming, 0, true).distance));
    ck_assert_int_eq(planet_raycast(field, &skimming, 1, 0, true,
                                    &(planet_runner){NULL, has_waited, &calls}, &hit),
                     PLANET_CANCELLED);
}
