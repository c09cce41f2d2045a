/* Edition 2's sites. */
#include "tests/unit/support/lands.h"

enum { SITES = 120, SIDE = 81, STEP = 500 };

static planet_site *sites_on(const planet_recipe *recipe, size_t wanted) {
    planet_site *sites = scratch(wanted, sizeof *sites);
    size_t found;
    REQUIRE_OK(planet_sites_find(field_of(recipe), wanted, 0, NULL, sites, &found));
    ck_assert_uint_eq(found, wanted);
    return sites;
}

/* The share of the ground within 20 km that is this kind of water. */
static double share_near(const planet_field *field, vec3 up, water_kind kind) {
    static spot round[SIDE * SIDE];
    size_t count = 0, wet = 0;
    for (int north = -SIDE / 2; north <= SIDE / 2; north++)
        for (int east = -SIDE / 2; east <= SIDE / 2; east++)
            if (hypot(east, north) * STEP <= 20000)
                round[count++].up = moved(up, east * STEP, north * STEP);
    read_spots(field, round, count, STEP);
    for (size_t i = 0; i < count; i++)
        wet += round[i].water == kind;
    return (double)wet / (double)count;
}

static bool has_stream_near(const planet_field *field, vec3 up) {
    const planet_window window = window_at(up, 40000);
    planet_course *courses;
    size_t count;
    bool near = false;
    REQUIRE_OK(planet_window_rivers(field, &window, 10, NULL, &courses, &count));
    for (const planet_course *each = courses; each < courses + count; each++)
        for (size_t i = 0; i < each->river.point_count; i++)
            near |= metres_apart(each->points[i].direction, up) <= 20000;
    free(courses);
    return near;
}

TEST_SEEDS(sites_are_habitable_and_their_flags_hold_within_20_km, 3) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, 42 + index);
    recipe.temperature = -6 * index;
    const planet_field *field = field_of(&recipe);
    const planet_site *sites = sites_on(&recipe, SITES);
    size_t coastal = 0, fresh = 0;
    for (size_t i = 0; i < SITES; i++) {
        const planet_site *site = &sites[i];
        REQUIRE(site->sample.water == 0 && site->sample.slope <= 12 &&
                    site->sample.biome != PLANET_BIOME_ICE_CAP,
                "site %zu is wet, steep or icy", i);
        coastal += site->coastal;
        fresh += site->fresh_water;
        if (i % test_stride)
            continue;
        double sea = share_near(field, site->up, WATER_SEA);
        REQUIRE(site->coastal ? sea > 0 : sea < 0.15, "site %zu has %g of sea", i, sea);
        REQUIRE(!site->fresh_water || i / test_stride % 8 || has_stream_near(field, site->up) ||
                    share_near(field, site->up, WATER_LAKE) > 0,
                "site %zu has no fresh water", i);
    }
    ck_assert_uint_gt(coastal, SITES / 8);
    ck_assert_uint_gt(fresh, SITES / 2);
}

TEST_SLOW(the_radius_moves_no_site, 1) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, 7);
    const planet_site *real = sites_on(&recipe, 30);
    recipe.radius = 1;
    const planet_site *toy = sites_on(&recipe, 20);
    for (size_t i = 0; i < 20; i++)
        REQUIRE(toy[i].id == real[i].id && metres_apart(toy[i].up, real[i].up) == 0 &&
                    toy[i].sample.slope <= 12,
                "site %zu has moved, or is steep", i);
}
