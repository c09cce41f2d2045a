/* Height maps and sketches in edition 2, on images that are painted here. */
#include "tests/unit/support/maps.h"

enum { PLACES = 6000 };

#define AFAR 80000

static double degrees_from(double lat, double lon, double centre_lat, double centre_lon) {
    return vec_angle(planet_direction(lat, lon), planet_direction(centre_lat, centre_lon));
}

static double noise_at(double lat, double lon) {
    uint64_t random = seed_numbered((uint64_t)(1e4 * (lat + 90)), (uint64_t)(1e4 * (lon + 180)));
    return random_between(&random, 0, 1);
}

/* -8,000 to 8,000 m: a plateau with a rim, one narrow valley out to the east, and a hollow in its
 * northern desert that lies below the sea. */
static double plateau(double lat, double lon) {
    double inland = 38 - degrees_from(lat, lon, 0, 0);
    double metres =
        inland < 0 ? max_d(800 * inland, -4000) : min_d(300 * inland, 900 - 10 * inland);
    if (fabs(lat) < 0.2 && lon > 0 && inland > 0)
        metres = min_d(metres, 11 * inland);
    return 0.5 + min_d(metres, 600 * degrees_from(lat, lon, 24, -10) - 500) / 16000;
}

static double island_on_black(double lat, double lon) {
    return (45 - degrees_from(lat, lon, 10, 20)) / 200;
}

/* As JPEG leaves it, with faint specks in the sea. */
static double island_with_specks(double lat, double lon) {
    return max_d(island_on_black(lat, lon), noise_at(lat, lon) < 0.02 ? 3.0 / 255 : 0);
}

static double speckle(double lat, double lon) {
    return 0.5 + 0.1 * noise_at(lat, lon);
}

static bool is_drawn(double lat, double lon) {
    return (degrees_from(lat, lon, 20, 170) < 40 && degrees_from(lat, lon, 25, 150) > 12) ||
           fabs(lat + 0.6 * lon) + 0.3 * fabs(lon) < 25 || lat < -70;
}

static double white_on_black(double lat, double lon) {
    return is_drawn(lat, lon);
}

static double green_on_blue(double lat, double lon) {
    return is_drawn(lat, lon) ? 0.42 : 0.2;
}

static planet_sample *sample_evenly(const planet_field *field) {
    vec3 *places = scratch(PLACES, sizeof *places);
    planet_sample *samples = scratch(PLACES, sizeof *samples);
    for (size_t i = 0; i < PLACES; i++)
        places[i] = even_place(i, PLACES);
    REQUIRE_OK(planet_sample_points(field, places, PLACES, AFAR, NULL, samples));
    return samples;
}

static planet_recipe plateau_recipe(int seed) {
    return mapped_recipe(painted_image(1080, plateau), -8000, 8000, seed);
}

TEST(what_a_height_map_replaces_leaves_no_trace) {
    planet_recipe recipe = plateau_recipe(1);
    const planet_sample *before = sample_evenly(field_of(&recipe));
    recipe.plates = 50;
    recipe.mountains = 3;
    recipe.continents = 1;
    const planet_sample *after = sample_evenly(field_of(&recipe));
    for (size_t i = 0; i < PLACES; i++)
        REQUIRE(before[i].height == after[i].height && before[i].biome == after[i].biome &&
                    before[i].moisture == after[i].moisture && before[i].biome != PLANET_BIOME_PEAK,
                "place %zu", i);
    recipe.preset = PLANET_PRESET_REGIONS;
    ck_assert_ptr_null(planet_recipe_regions(&recipe));
}

TEST_SWEEP(a_map_keeps_its_metres_its_valley_and_its_dry_hollow, 3, 1, 3) {
    const planet_recipe recipe = plateau_recipe(index);
    const planet_field *field = field_of(&recipe);
    const planet_sample *samples = sample_evenly(field);
    double error = 0, count = 0, lat, lon;
    for (size_t i = 0; i < PLACES; i++) {
        planet_lat_lon(even_place(i, PLACES), &lat, &lon);
        double metres = 16000 * plateau(lat, lon) - 8000;
        REQUIRE(degrees_from(lat, lon, 0, 0) < 46 || fabs(samples[i].height + 4000) < 60, "%g",
                samples[i].height);
        error += metres > 0 ? samples[i].height - metres : 0;
        count += metres > 0;
    }
    ck_assert_double_lt(fabs(error / count), 150);
    ck_assert_int_ne(sample_at(field, planet_direction(24, -10), AFAR).biome, PLANET_BIOME_OCEAN);
    const planet_course greatest = river_numbered(field, 0);
    planet_lat_lon(greatest.points[greatest.river.point_count - 1].direction, &lat, &lon);
    REQUIRE(fabs(lat) < 1 && lon > 20, "the river ends at %g, %g", lat, lon);
}

TEST_SWEEP(a_plain_black_sea_is_open_and_has_a_floor, 3, 1, 3) {
    const planet_recipe recipe =
        mapped_recipe(painted_image(720, index == 1 ? island_with_specks : island_on_black), 0,
                      index == 2 ? 6000 : 0, 1);
    const planet_sample *samples = sample_evenly(field_of(&recipe));
    for (size_t i = 0; i < PLACES; i++) {
        double out = vec_angle(samples[i].position, planet_direction(10, 20)) - 45;
        REQUIRE(out > -4 || samples[i].biome != PLANET_BIOME_OCEAN, "sea %g degrees in", -out);
        REQUIRE(out < 2 || samples[i].biome == PLANET_BIOME_OCEAN ||
                    samples[i].biome == PLANET_BIOME_SEA_ICE,
                "an island %g degrees out", out);
        REQUIRE(out < 8 || samples[i].height < -2000, "%g m, %g degrees out", samples[i].height,
                out);
        REQUIRE(samples[i].height < 3000, "%g m", samples[i].height);
    }
}

/* -8,000 to 8,000 m: a sea 30 m deep, inside a coast of jagged hills. */
static double shallow_sea(double lat, double lon) {
    return 0.5 + (degrees_from(lat, lon, 0, 0) < 12 ? -30 : 2500 * noise_at(lat, lon)) / 16000;
}

TEST_SLOW(a_shallow_sea_is_not_rugged_like_its_coast, 1) {
    const planet_recipe recipe = mapped_recipe(painted_image(720, shallow_sea), -8000, 8000, 1);
    direction_batch points;
    layer_values values;
    batch_set(&points, 0, planet_direction(0, 11));
    batch_set(&points, 1, planet_direction(0, 13));
    batch_seal(&points, 2);
    field_layers(field_of(&recipe), &points, 0, &values);
    ck_assert_float_eq(values.marks[MARK_RUGGED][0], 0);
    ck_assert_float_gt(values.marks[MARK_RUGGED][1], 0.1F);
}

static double mean_slope(const planet_field *field, double lat) {
    double sum = 0;
    for (int lon = 0; lon < 360; lon++)
        sum += sample_at(field, planet_direction(lat, lon), 500).slope;
    return sum / 360;
}

TEST(a_maps_poles_are_no_rougher_than_its_equator) {
    planet_recipe recipe = mapped_recipe(painted_image(720, speckle), 0, 0, 1);
    recipe.ocean = 0;
    recipe.rivers = false;
    const planet_field *field = field_of(&recipe);
    ck_assert_double_lt(mean_slope(field, -89.3), 1.2 * mean_slope(field, 0.1));
    ck_assert_double_lt(mean_slope(field, 89.9), 1.2 * mean_slope(field, 0.1));
}

TEST_SWEEP(a_maps_heights_keep_to_the_stated_error, 2, 1, 2) {
    planet_recipe recipe =
        index ? plateau_recipe(1) : mapped_recipe(painted_image(720, island_with_specks), 0, 0, 1);
    recipe.rivers = false;
    const planet_field *field = field_of(&recipe);
    const planet_sample *exact = sample_everywhere(field, PLACES, 0);
    for (int spacing = 3000; spacing < 1000000; spacing *= 4) {
        const planet_sample *coarse = sample_everywhere(field, PLACES, spacing);
        double error = planet_field_error(field, spacing);
        for (size_t i = 0; i < PLACES; i++)
            REQUIRE(fabs(coarse[i].height - exact[i].height) <= error, "at %d m", spacing);
    }
}

TEST_SWEEP(a_sketch_keeps_its_continents_and_gets_the_rest, 6, 1, 5) {
    static const planet_preset presets[] = {PLANET_PRESET_EARTH, PLANET_PRESET_EARTH,
                                            PLANET_PRESET_CLASSIC};
    planet_recipe recipe = true_recipe(presets[index % 3], index);
    const planet_image *image = recipe.sketch = painted_image(
        (int[]){64, 200, 1500}[index / 2], index % 2 ? green_on_blue : white_on_black);
    const planet_field *field = field_of(&recipe);
    const planet_sample *samples = sample_evenly(field);
    double agreed = 0, highest = 0, shelf = 0, abyss = 0, lat, lon;
    for (size_t i = 0; i < PLACES; i++) {
        planet_lat_lon(even_place(i, PLACES), &lat, &lon);
        int pixel = (int)((90 - lat) / 180 * image->height) * image->width +
                    (int)((lon + 180) / 360 * image->width) % image->width;
        agreed += (image->samples[pixel] > 20000) == (samples[i].height > 0);
        highest = max_d(highest, samples[i].height);
        shelf += samples[i].height < 0 && samples[i].height > -250;
        abyss += samples[i].height < -3000;
    }
    ck_assert_double_ge(agreed / PLACES, 0.95);
    ck_assert_double_gt(highest, 2000);
    ck_assert_double_gt(shelf / PLACES, 0.01);
    ck_assert_double_gt(abyss / PLACES, 0.4);
    ck_assert(!recipe.rivers || field->river_count > 100);
}

static double northern_wedge(double lat, double lon) {
    return lat > 0.25 * lon && fabs(lon) < 100;
}

/* A slanting edge is a staircase in the pixels, whose steps here are 22.5 degrees long. */
TEST_SLOW(a_sketchs_coast_shows_no_steps, 1) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, 1);
    recipe.sketch = painted_image(64, northern_wedge);
    const planet_field *field = field_of(&recipe);
    double coast[180], level = 0, sheer = 0;
    for (int i = 0; i < 180; i++) {
        double lon = 0.5 * i - 45, lat = 0.25 * lon - 8;
        while (lat < 30 && sample_at(field, planet_direction(lat, lon), AFAR).height < 0)
            lat += 0.05;
        coast[i] = lat;
        level += i > 0 && fabs(coast[i] - coast[i - 1]) < 0.01;
        sheer += i > 0 && fabs(coast[i] - coast[i - 1]) > 4;
    }
    ck_assert_double_lt(level, 0.25 * 180);
    ck_assert_double_eq(sheer, 0);
}
