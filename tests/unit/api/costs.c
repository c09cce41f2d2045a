/* What admission is told of requests for edition 2's valleys. */
#include "api/answer/answer.h"
#include "server/service/job.h"
#include "tests/unit/support/requests.h"

static answer_needs needs_of(const char *version, const char *resource, const char *json) {
    request asked;
    problem why;
    text target = {0};
    text_printf(&target, "/%s/%s&radius=6371000", version, resource);
    REQUIRE(parse_request(target.data, json, &asked, &why), "%s: %s", resource, why.detail);
    const answer_needs needs = answer_estimate(&asked, (bool[FIELDS_MAX]){true});
    request_release(&asked);
    text_free(&target);
    return needs;
}

TEST(a_grid_that_is_spaced_finer_than_its_samples_costs_far_more) {
    static const char *const resources[] = {"planet.glb?subdivisions=5",
                                            "maps/height.png?width=128", "preview.png?width=64",
                                            "tiles/px/4/3/3.glb?seed=1", "patches/3.glb?seed=1"};
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        text fine = {0};
        text_printf(&fine, "%s&spacing=0", resources[i]);
        REQUIRE(needs_of("v2", fine.data, NULL).samples >
                    20 * needs_of("v2", resources[i], NULL).samples,
                "%s", fine.data);
        REQUIRE(needs_of("v1", fine.data, NULL).samples ==
                    needs_of("v1", resources[i], NULL).samples,
                "%s in edition 1", fine.data);
        text_free(&fine);
    }
}

static double points_cost(double degrees_apart) {
    text json = {0};
    text_add(&json, "{\"points\":[[0,0]");
    for (int i = 1; i < 80; i++)
        text_printf(&json, ",[0,%.9f]", i * degrees_apart);
    text_add(&json, "]}");
    double samples = needs_of("v2", "sample?seed=1", json.data).samples;
    text_free(&json);
    return samples;
}

TEST(scattered_points_cost_more_than_a_row_of_them) {
    ck_assert_double_gt(points_cost(2), 2 * points_cost(0.002));
    ck_assert_double_gt(points_cost(2), 20 * points_cost(0.00002));
}

TEST(a_flattened_site_costs_a_lone_point_and_a_workspace_counts_as_memory) {
    planet_recipe earth = planet_edition_recipe(2, PLANET_PRESET_EARTH);
    const planet_lone_cost lone = planet_recipe_lone_cost(&earth);
    const char *tile = "tiles/px/12/3/3.glb?seed=1";
    const answer_needs plain = needs_of("v2", tile, NULL);
    ck_assert(lone.effort > 100 && lone.scratch_bytes > 1 << 20);
    earth.strokes = &(planet_stroke){PLANET_BRUSH_FLATTEN, .size = 1};
    earth.stroke_count = 1;
    ck_assert_double_ge(answer_estimate_edits(&earth).samples, lone.effort);
    ck_assert_uint_ge(plain.bytes, needs_of("v1", tile, NULL).bytes + lone.scratch_bytes);
}

TEST(a_large_image_of_lone_points_is_refused_for_its_spacing) {
    request asked;
    problem why;
    ck_assert(!parse_request("/v2/maps/height.png?width=2048&spacing=0", NULL, &asked, &why));
    ck_assert_ptr_nonnull(strstr(why.detail, "Raise spacing"));
    request_release(&asked);
    ck_assert_double_gt(
        needs_of("v2", "maps/height.png?width=2048&spacing=0&rivers=false", NULL).samples, 0);
}

TEST(windows_and_web_tiles_cost_more_among_valleys) {
    static const char *const resources[] = {
        "maps/height.png?lat=1&lon=2&size=4000", "terrain.glb?lat=1&lon=2&size=4000",
        "terrain.zip?lat=1&lon=2&size=4000", "xyz/relief/12/5/5.png?seed=1"};
    for (size_t i = 0; i < COUNT_OF(resources); i++)
        REQUIRE(needs_of("v2", resources[i], NULL).samples >
                    10 * needs_of("v1", resources[i], NULL).samples,
                "%s", resources[i]);
}

static double ray_cost(const char *direction) {
    text json = {0};
    text_printf(&json, "{\"rays\":[{\"origin\":[6372000,0,0],\"direction\":%s}]}", direction);
    double samples = needs_of("v2", "raycast?seed=1", json.data).samples;
    text_free(&json);
    return samples;
}

TEST(a_ray_that_skims_the_ground_costs_more_than_one_that_drops) {
    ck_assert_double_gt(ray_cost("[0,1,0]"), 10 * ray_cost("[-1,0,0]"));
}

static bool is_small(const char *target, const char *json) {
    request asked;
    problem why;
    REQUIRE(parse_request(target, json, &asked, &why), "%s: %s", target, why.detail);
    bool small = job_needs(&asked).lane == LANE_EXPRESS;
    request_release(&asked);
    return small;
}

TEST(the_first_tile_of_any_preset_is_a_small_job) {
    for (int i = 0; i < 2 * PLANET_PRESET_COUNT; i++) {
        text target = {0};
        text_printf(&target, "/v%d/tiles/px/14/3/3.glb?radius=6371000&preset=%s", 1 + i % 2,
                    planet_preset_names[i / 2]);
        if (i % 2 || i / 2 != PLANET_PRESET_VENUS)
            REQUIRE(is_small(target.data, NULL), "%s", target.data);
        text_free(&target);
    }
}

TEST(many_octaves_make_a_large_job_of_one_point_or_a_small_map) {
    text json = {0};
    text_add(&json, "{\"octaves\":32,\"layers\":[");
    for (int i = 0; i < 13; i++)
        text_printf(&json,
                    "{\"type\":\"noise\",\"noise\":\"cellular\",\"octaves\":32,\"lacunarity\":1}%s",
                    i < 12 ? "," : "]}");
    ck_assert(!is_small("/v1/sample?lat=1&lon=2", json.data));
    ck_assert(is_small("/v1/maps/normal.png?width=256&preset=moon", NULL));
    ck_assert(!is_small("/v1/maps/normal.png?width=256&preset=moon&spacing=0", NULL));
    text_free(&json);
}
