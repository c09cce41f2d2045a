/* The atlas against the field that it was drawn from. */
#include "tests/unit/support/lands.h"

enum { EVERY_KIND = (1 << PLANET_FEATURE_KIND_COUNT) - 1, ALL = 20000 };

#define SURVEYED planet_board_spacing(TRUE_RADIUS)

static planet_atlas atlas_of(const planet_field *field, unsigned kinds, size_t wanted) {
    static planet_atlas kept[8]; /* so that they count as reachable */
    static size_t count;
    REQUIRE_OK(planet_atlas_create(field, kinds, wanted, NULL, &kept[count]));
    return kept[count++];
}

static bool holds(const planet_feature *feature, vec3 up) {
    double lat, lon;
    bool inside = false;
    planet_lat_lon(up, &lat, &lon);
    lon = clamp_d(lon, -179.9999, 179.9999);
    lat = clamp_d(lat, -89.9999, 89.9999);
    for (const planet_ring *ring = feature->rings; ring < feature->rings + feature->ring_count;
         ring++)
        for (const planet_lon_lat *a = ring->points, *b = a + 1; b < ring->points + ring->count;
             a++, b++)
            inside ^= (a->lat > lat) != (b->lat > lat) &&
                      lon < a->lon + (b->lon - a->lon) * (lat - a->lat) / (b->lat - a->lat);
    return inside;
}

/* NULL if none does. */
static const planet_feature *holder(const planet_atlas *atlas, planet_feature_kind kind, vec3 up) {
    const planet_feature *found = NULL;
    for (const planet_feature *each = atlas->features; each < atlas->features + atlas->count;
         each++)
        if (each->kind == kind && holds(each, up)) {
            REQUIRE(!found, "%s overlaps %s", each->name.text, found->name.text);
            found = each;
        }
    return found;
}

TEST(landmasses_and_seas_share_out_the_planet) {
    enum { PLACES = 1500 };
    const planet_field *field = true_earth(11);
    const planet_atlas atlas =
        atlas_of(field, 1 << PLANET_FEATURE_LANDMASS | 1 << PLANET_FEATURE_SEA, ALL);
    double area = 0;
    for (size_t i = 0; i < atlas.count; i++)
        area += atlas.features[i].area / (4 * PI * TRUE_RADIUS * TRUE_RADIUS);
    ck_assert_double_eq_tol(area, 1, 0.002);
    uint64_t random = 1;
    size_t wrong = 0;
    for (size_t i = 0; i < PLACES; i++) {
        vec3 up = random_direction(&random);
        bool at_sea = spot_at(field, up, SURVEYED).water == WATER_SEA,
             in_land = holder(&atlas, PLANET_FEATURE_LANDMASS, up),
             in_sea = holder(&atlas, PLANET_FEATURE_SEA, up);
        REQUIRE(!in_land || !in_sea, "place %zu is both", i);
        wrong += in_land == at_sea || in_sea != at_sea;
    }
    ck_assert_uint_lt(wrong, PLACES / 100);
}

static void check_feature(const planet_field *field, const planet_atlas *atlas,
                          const planet_feature *each) {
    const char *name = each->name.text;
    water_kind water = spot_at(field, each->middle, SURVEYED).water;
    bool polar = fabs(each->middle.y) > 0.86; /* where the survey interpolates */
    REQUIRE(each->area > 0 && holds(each, each->middle), "%s's label is outside it", name);
    REQUIRE(polar || (water == WATER_SEA) == (each->kind == PLANET_FEATURE_SEA), "%s", name);
    REQUIRE(polar || each->kind != PLANET_FEATURE_LAKE || water == WATER_LAKE, "%s is dry", name);
    if (each->kind != PLANET_FEATURE_RANGE)
        return;
    REQUIRE(holder(atlas, PLANET_FEATURE_LANDMASS, each->middle)->id == each->landmass, "%s", name);
    REQUIRE(holds(each, each->peak.direction) && each->peak.height > 1000 &&
                each->peak.height == sample_at(field, each->peak.direction, 0).height,
            "%s's peak", name);
}

TEST(features_are_what_they_say_and_the_summary_agrees) {
    const planet_field *field = true_earth(12);
    const planet_atlas atlas = atlas_of(field, EVERY_KIND, ALL);
    size_t counts[PLANET_FEATURE_KIND_COUNT] = {0};
    double highest = 0;
    for (const planet_feature *each = atlas.features; each < atlas.features + atlas.count; each++) {
        check_feature(field, &atlas, each);
        counts[each->kind]++;
        highest = max_d(highest, each->peak.height);
    }
    for (size_t kind = 0; kind < COUNT_OF(counts); kind++)
        ck_assert_uint_gt(counts[kind], 4);
    planet_summary summary;
    REQUIRE_OK(planet_field_summary(field, NULL, &summary));
    ck_assert_uint_eq(summary.landmass_count, counts[PLANET_FEATURE_LANDMASS]);
    ck_assert_str_eq(summary.landmasses[0].name.text, atlas.features[0].name.text);
    ck_assert_double_eq(summary.highest_peak.height, highest);
    const planet_sample *anywhere = sample_everywhere(field, 20000, 40000);
    double heat = 0;
    for (size_t i = 0; i < 20000; i++) {
        REQUIRE(anywhere[i].height < highest, "higher than the highest");
        heat += anywhere[i].temperature / 20000;
    }
    ck_assert_double_eq_tol(summary.mean_temperature, heat, 0.5);
    for (size_t river = 0; river < 10; river++) {
        const planet_course course = river_numbered(field, river);
        double length = 0;
        for (size_t i = 1; i < course.river.point_count; i++)
            length += metres_apart(course.points[i].direction, course.points[i - 1].direction);
        ck_assert_double_le(length, 1.001 * summary.longest_river.length);
    }
}

static size_t count_shared(const planet_atlas *first, const planet_atlas *second) {
    size_t shared = 0;
    for (const planet_feature *a = first->features; a < first->features + first->count; a++)
        for (const planet_feature *b = second->features; b < second->features + second->count; b++)
            shared += a->id == b->id && strcmp(a->name.text, b->name.text) == 0;
    return shared;
}

TEST_SLOW(ids_and_names_outlast_the_radius_the_count_and_a_new_island, 1) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, 13);
    const planet_atlas real = atlas_of(field_of(&recipe), EVERY_KIND, 60);
    recipe.radius = 3;
    const planet_atlas toy =
        atlas_of(field_of(&recipe), 1 << PLANET_FEATURE_SEA | 1 << PLANET_FEATURE_BASIN, 8);
    ck_assert_uint_eq(count_shared(&real, &toy), 8);

    planet_stroke island = planet_edition_stroke(2, PLANET_BRUSH_MOUNTAIN);
    vec3 ocean = real.features[PLANET_FEATURE_SEA].middle;
    planet_lat_lon(ocean, &island.lat, &island.lon);
    island.size = 8;
    island.height = 2;
    recipe.strokes = &island;
    recipe.stroke_count = 1;
    const planet_atlas edited = atlas_of(field_of(&recipe), EVERY_KIND, ALL);
    ck_assert_ptr_nonnull(holder(&edited, PLANET_FEATURE_LANDMASS, ocean));
    ck_assert_uint_ge(count_shared(&real, &edited), real.count - 3);
}

TEST_SLOW(a_river_in_a_window_is_known_for_the_great_river_that_it_is, 1) {
    const planet_field *field = true_earth(14);
    size_t known = 0;
    for (size_t river = 3; river < 200; river += 20) {
        const planet_course whole = river_numbered(field, river);
        vec3 middle = whole.points[whole.river.point_count / 2].direction;
        const planet_window window = window_at(middle, 8000);
        planet_course *courses;
        size_t count, found = PLANET_JOINS_NONE;
        REQUIRE_OK(planet_window_rivers(field, &window, 1, NULL, &courses, &count));
        planet_courses_identify(field, courses, count, &found);
        free(courses);
        known += found == river;
    }
    ck_assert_uint_ge(known, 8);
}

TEST(edition_1_has_no_atlas_and_gas_an_empty_one) {
    planet_atlas atlas;
    const planet_field *first = seeded_field(PLANET_PRESET_TOY, 1);
    ck_assert_int_eq(planet_atlas_create(first, EVERY_KIND, ALL, NULL, &atlas), PLANET_INVALID);
    ck_assert_int_eq(planet_field_summary(first, NULL, &(planet_summary){0}), PLANET_INVALID);
    const planet_recipe gas = true_recipe(PLANET_PRESET_GAS, 1);
    ck_assert_uint_eq(atlas_of(field_of(&gas), EVERY_KIND, ALL).count, 0);
}
