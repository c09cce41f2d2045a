/* How high and how steep edition 2's land is, and what is promised of it. */
#include "core/field/world.h"
#include "tests/unit/support/lands.h"

static int highest_first(const void *first, const void *second) {
    const spot *a = first, *b = second;
    return (a->height < b->height) - (a->height > b->height);
}

/* Looks ever more closely round the highest place that it has seen. */
static spot climb(const planet_field *field, spot from) {
    enum { SIDE = 24, COUNT = SIDE * SIDE };
    for (int gap = 6000; gap > 20; gap /= 4) {
        spot *round = spots_round(from.up, SIDE, gap);
        read_spots(field, round, COUNT, gap);
        qsort(round, COUNT, sizeof *round, highest_first);
        from = round[0];
    }
    return spot_at(field, from.up, 0);
}

static double highest_peak(const planet_field *field) {
    enum { COUNT = 40000, CLIMBS = 12 };
    spot *far = scratch(COUNT, sizeof *far);
    uint64_t random = 1;
    for (size_t i = 0; i < COUNT; i++)
        far[i].up = random_direction(&random);
    read_spots(field, far, COUNT, 8e4);
    qsort(far, COUNT, sizeof *far, highest_first);
    double highest = 0;
    for (size_t i = 0; i < CLIMBS; i++)
        highest = max_d(highest, climb(field, far[i]).height);
    return highest;
}

TEST_SWEEP(earths_radius_alone_gives_peaks_of_7_to_10_km, 16, 4, 16) {
    const planet_field *field = true_earth(index);
    double peak = highest_peak(field), ceiling = planet_field_info(field).height_max;
    REQUIRE(peak >= 7000 && peak <= 10000, "the highest peak is %g m", peak);
    REQUIRE(peak < ceiling, "a peak is cut off at %g m", ceiling);
}

TEST_SLOW(so_does_the_greatest_ruggedness, 4) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, 42 + index);
    recipe.amplitude = 0.00125;
    recipe.ruggedness = 1;
    double peak = highest_peak(field_of(&recipe));
    REQUIRE(peak >= 7000 && peak <= 10000, "the highest peak is %g m", peak);
}

static const double radii[] = {1, 1000, 3e4, 1e6, TRUE_RADIUS, 7e7};

TEST_SWEEP(the_ground_can_be_walked_at_any_radius, COUNT_OF(radii), 2, 0) {
    enum { COUNT = 800 };
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    recipe.radius = radii[index];
    const planet_field *field = field_of(&recipe);
    uint64_t random = (uint64_t)index;
    static vec3 places[COUNT];
    static planet_sample samples[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        places[i] = random_land(field, &random);
    REQUIRE_OK(planet_sample_points(field, places, COUNT, 0, NULL, samples));
    size_t dry = 0, gentle = 0, sheer = 0;
    for (const planet_sample *each = samples; each < samples + COUNT; each++) {
        dry += each->water == 0;
        gentle += each->water == 0 && each->slope < 15;
        sheer += each->water == 0 && each->slope >= 60;
    }
    ck_assert_uint_gt(dry, COUNT / 2);
    ck_assert_uint_gt(2 * gentle, dry);
    ck_assert_uint_le(100 * sheer, dry);
}

/* In the units of read_spots. */
static void require_within_bounds(const planet_field *field, const spot *places, size_t count) {
    const planet_info info = planet_field_info(field);
    spot *full = memcpy(scratch(count, sizeof *full), places, count * sizeof *full),
         *coarse = memcpy(scratch(count, sizeof *full), places, count * sizeof *full);
    read_spots(field, full, count, 0);
    for (int spacing = 1; spacing < 3e6; spacing *= 5) {
        double error = planet_field_error(field, spacing * info.radius / TRUE_RADIUS);
        read_spots(field, coarse, count, spacing);
        for (size_t i = 0; i < count; i++) {
            const planet_window at = window_at(full[i].up, 0);
            REQUIRE(min_d(coarse[i].height, full[i].height) >= info.height_min &&
                        max_d(coarse[i].surface, full[i].surface) <= info.height_max,
                    "out of range at %.7f, %.7f", at.lat, at.lon);
            REQUIRE(fabs(coarse[i].height - full[i].height) <= error,
                    "off by %g, not %g, at %.7f, %.7f and a spacing of %d",
                    coarse[i].height - full[i].height, error, at.lat, at.lon, spacing);
        }
    }
}

TEST_SWEEP(heights_keep_to_the_range_and_the_stated_error_in_valleys, 8, 1, 8) {
    enum { SIDE = 12, COUNT = SIDE * SIDE };
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    recipe.radius = index % 2 ? 1 : recipe.radius;
    recipe.ruggedness = index % 4 < 2 ? recipe.ruggedness : 1;
    const planet_field *field = field_of(&recipe);
    uint64_t random = (uint64_t)index;
    for (int tries = 1; tries <= 256; tries *= 4)
        require_within_bounds(field, spots_round(random_upland(field, tries, &random), SIDE, 70),
                              COUNT);
    const planet_course river = river_numbered(field, 25);
    require_within_bounds(
        field, spots_round(river.points[river.river.point_count - 1].direction, SIDE, 200), COUNT);
    const planet_info info = planet_field_info(field);
    ck_assert_double_lt(planet_field_error(field, info.radius / TRUE_RADIUS),
                        0.005 * (info.height_max - info.height_min));
}

TEST_SWEEP(they_do_where_a_stroke_digs_beside_a_lake, 4, 1, 4) {
    enum { SIDE = 20 };
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    uint64_t random = (uint64_t)index;
    vec3 shore = on_a_lakes_shore(field_of(&recipe), &random);
    planet_stroke stroke =
        planet_edition_stroke(2, index % 2 ? PLANET_BRUSH_HILL : PLANET_BRUSH_FLATTEN);
    planet_lat_lon(shore, &stroke.lat, &stroke.lon);
    stroke.size = 0.05;
    stroke.height = -0.1;
    recipe.strokes = &stroke;
    recipe.stroke_count = 1;
    require_within_bounds(field_of(&recipe), spots_round(shore, SIDE, 150), (size_t)SIDE * SIDE);
}

TEST_SWEEP(neither_radius_nor_amplitude_moves_a_continent_or_a_great_river, 4, 1, 0) {
    enum { COUNT = 4000, RIVERS = 5 };
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    const planet_field *real = field_of(&recipe);
    recipe.radius = (double[]){1, 5e4, TRUE_RADIUS, TRUE_RADIUS}[index];
    recipe.amplitude = (double[]){NAN, NAN, 0.05, 0.0002}[index];
    const planet_field *other = field_of(&recipe);
    static spot before[COUNT], after[COUNT];
    uint64_t random = (uint64_t)index;
    for (size_t i = 0; i < COUNT; i++)
        before[i].up = after[i].up = random_direction(&random);
    read_spots(real, before, COUNT, 5000);
    read_spots(other, after, COUNT, 5000);
    size_t flipped = 0;
    for (size_t i = 0; i < COUNT; i++)
        flipped += (before[i].water == WATER_SEA) != (after[i].water == WATER_SEA);
    ck_assert_uint_le(flipped, COUNT / 100);

    ck_assert_uint_eq(planet_river_count(real), planet_river_count(other));
    for (size_t number = 0; number < RIVERS; number++) {
        const planet_course a = river_numbered(real, number), b = river_numbered(other, number);
        ck_assert(a.river.discharge == b.river.discharge && a.river.mouth == b.river.mouth);
        /* A course has a point every 20 km. */
        for (size_t i = 0; i < a.river.point_count; i++) {
            double nearest = INFINITY;
            for (size_t k = 0; k < b.river.point_count; k++)
                nearest =
                    min_d(nearest, metres_apart(a.points[i].direction, b.points[k].direction));
            REQUIRE(nearest < 10000, "river %zu has moved by %g m", number, nearest);
        }
    }
}

TEST_SWEEP(a_world_is_under_32_mb_and_its_estimate, PLANET_PRESET_COUNT, 1, PLANET_PRESET_COUNT) {
    planet_recipe recipe = true_recipe((planet_preset)index, index);
    recipe.rivers = true;
    recipe.moisture = 1;
    size_t bytes = planet_world_bytes(field_of(&recipe)->world);
    ck_assert_uint_lt(bytes, 32000000);
    ck_assert_uint_le(bytes, planet_world_peak_bytes(&recipe));
}
