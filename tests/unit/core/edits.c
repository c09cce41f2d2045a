/* Fitting strokes once, or a few more at a time, and finding them again. */
#include "core/foundations/lookup/cap_tree.h"
#include "tests/unit/support/lands.h"

enum { STROKES = 60, SIDE = 48, SPOTS = SIDE * SIDE };

/* Of every kind that the edition has, piled on one another. */
static planet_stroke *build_town(int edition, vec3 centre, uint64_t *random) {
    planet_stroke *strokes = scratch(STROKES, sizeof *strokes);
    planet_waypoint *places = scratch(STROKES + 1, sizeof *places);
    for (size_t i = 0; i <= STROKES; i++)
        planet_lat_lon(moved_randomly(centre, 400, random), &places[i].lat, &places[i].lon);
    for (size_t i = 0; i < STROKES; i++) {
        planet_stroke *each = &strokes[i];
        *each = planet_edition_stroke(
            edition, (planet_brush)(i % (edition > 1 ? PLANET_BRUSH_COUNT : PLANET_BRUSH_ROAD)));
        each->lat = places[i].lat;
        each->lon = places[i].lon;
        each->path = &places[i];
        each->path_count = 2;
        if (each->brush <= PLANET_BRUSH_FLATTEN)
            each->size = random_between(random, 0.001, 0.004);
        if (each->brush < PLANET_BRUSH_FLATTEN)
            each->height = i == 12 ? 3 : 0.002;
    }
    return strokes;
}

TEST_SWEEP(strokes_fitted_a_few_at_a_time_give_the_same_planet, 4, 1, 3) {
    int edition = 1 + index % 2;
    uint64_t random = (uint64_t)index;
    planet_recipe recipe = planet_edition_recipe(edition, PLANET_PRESET_EARTH);
    recipe.radius = TRUE_RADIUS;
    recipe.amplitude = 0.00125;
    const planet_field *natural = field_of(&recipe);
    const vec3 centre = random_land(natural, &random);
    planet_stroke *strokes = build_town(edition, centre, &random);
    recipe.strokes = strokes;
    planet_edits *edits = NULL;
    /* Each step also takes back the last two strokes of the one before. */
    for (size_t count = 5; count <= STROKES; count += 11) {
        planet_edits *earlier = edits;
        recipe.stroke_count = count;
        REQUIRE_OK(planet_edits_create(natural->world, &recipe, earlier, earlier ? count - 13 : 0,
                                       NULL, NULL, &edits));
        planet_edits_free(earlier);
    }
    planet_field *stepwise;
    REQUIRE_OK(planet_field_create_edited(natural->world, &recipe, edits, NULL, &stepwise));
    const planet_field *whole = field_of(&recipe);
    spot *one = spots_round(centre, SIDE, 20), *other = spots_round(centre, SIDE, 20);
    read_spots(stepwise, one, SPOTS, 1);
    read_spots(whole, other, SPOTS, 1);
    for (size_t i = 0; i < SPOTS; i++)
        REQUIRE(one[i].height == other[i].height && one[i].surface == other[i].surface, "at %zu",
                i);
    ck_assert(stepwise->ceiling == whole->ceiling && whole->ceiling > natural->ceiling);
    planet_changes changes;
    REQUIRE_OK(planet_field_changes(stepwise, whole, &changes));
    ck_assert(!changes.everywhere && !changes.rescaled && changes.count == 0);
    free(changes.circles);
    planet_field_free(stepwise);

    recipe.radius = 2;
    ck_assert_int_eq(planet_field_create_edited(natural->world, &recipe, edits, NULL, &stepwise),
                     PLANET_INVALID);
    planet_edits_free(edits);
}

static bool is_cancelled(void *calls) {
    return ++*(int *)calls > 5;
}

TEST(fitting_stops_when_it_is_cancelled) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_BLANK, 0);
    const planet_field *natural = field_of(&recipe);
    recipe.strokes = build_town(2, planet_direction(0, 0), &(uint64_t){0});
    recipe.stroke_count = STROKES;
    int calls = 0;
    planet_edits *edits;
    ck_assert_int_eq(planet_edits_create(natural->world, &recipe, NULL, 0, NULL,
                                         &(planet_runner){NULL, is_cancelled, &calls}, &edits),
                     PLANET_CANCELLED);
    ck_assert(calls == 6 && !edits);
}

/* A town of small caps, some scattered ones of any size, and in the last run a pile. */
TEST_EACH(a_tree_lists_every_cap_at_a_point_in_order_and_few_others, 3) {
    enum { CAPS = 3000 };
    uint64_t random = (uint64_t)index;
    const vec3 town = planet_direction(35, 45);
    cap *caps = scratch(CAPS, sizeof *caps);
    for (size_t i = 0; i < CAPS; i++) {
        bool afar = index > 0 && i % 100 == 0;
        vec3 centre = afar ? random_direction(&random) : moved_randomly(town, 3000, &random);
        caps[i] = (cap){centre, afar ? random_between(&random, 0, 0.5)
                                     : (index == 2 ? 5000 : 40) / TRUE_RADIUS};
    }
    cap_tree tree = {0};
    REQUIRE_OK(cap_tree_build(&tree, caps, CAPS));
    direction_batch points;
    cap_list lists[BATCH];
    for (size_t i = 0; i < BATCH; i++)
        batch_set(&points, i, i % 2 ? random_direction(&random) : moved(caps[i + 1].centre, 39, 0));
    batch_seal(&points, BATCH);
    ck_assert(cap_tree_find(&tree, &points, lists));
    for (size_t i = 0; i < BATCH; i++) {
        const uint32_t *listed = lists[i].first;
        for (uint32_t number = 0; number < CAPS; number++) {
            bool is_listed = listed < lists[i].end && *listed == number;
            listed += is_listed;
            REQUIRE(is_listed || vec_length(vec_sub(batch_get(&points, i), caps[number].centre)) >
                                     caps[number].radius,
                    "cap %u is not listed at point %zu", number, i);
        }
        REQUIRE(listed == lists[i].end &&
                    (listed - lists[i].first < 40 || (index == 2 && i % 2 == 0)),
                "%td caps at point %zu", lists[i].end - lists[i].first, i);
    }
    cap_tree_release(&tree);
}
