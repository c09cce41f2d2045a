/* What sunlight, pressure, spin and tilt do to edition 2's planets. */
#include "tests/unit/support/covers.h"

typedef struct summary {
    double temperature, sea, snow, plants; /* means and shares of the surface */
} summary;

static planet_recipe under(planet_preset preset, double sunlight, double pressure) {
    planet_recipe recipe = true_recipe(preset, 4);
    recipe.sunlight = sunlight;
    recipe.pressure = pressure;
    recipe.rivers = false;
    return recipe;
}

/* Of the places whose x lies in a range. */
static summary summarise_between(const planet_field *field, double low, double high) {
    const plots list = plots_everywhere(field);
    summary sum = {0};
    double count = 0;
    FOR_PLOTS (here, list) {
        REQUIRE(here->temperature > -273 && here->temperature < 2000, "%g", here->temperature);
        if (here->up.x < low || here->up.x > high)
            continue;
        sum = (summary){sum.temperature + here->temperature, sum.sea + (here->water == WATER_SEA),
                        sum.snow + here->cover[PLANET_COVER_SNOW], sum.plants + plant_share(here)};
        count++;
    }
    return (summary){sum.temperature / count, sum.sea / count, sum.snow / count,
                     sum.plants / count};
}

static summary summarise(planet_recipe recipe) {
    return summarise_between(field_of(&recipe), -1, 1);
}

TEST_SLOW(more_sunlight_warms_by_steps_from_a_snowball_to_a_dry_hothouse, 1) {
    summary last = summarise(under(PLANET_PRESET_EARTH, 0.6, 1));
    ck_assert_double_gt(last.snow, 0.9);
    ck_assert_double_eq(last.plants, 0);
    for (int tenths = 7; tenths <= 22; tenths++) {
        const summary next = summarise(under(PLANET_PRESET_EARTH, tenths / 10.0, 1));
        /* As the sea shrinks, the land stands higher over it, and is the cooler for that. */
        ck_assert(next.temperature > last.temperature || next.sea < last.sea);
        ck_assert_double_lt(next.temperature, last.temperature + 35);
        ck_assert_double_le(next.sea, last.sea);
        if (tenths == 10)
            ck_assert_double_eq_tol(next.temperature, 14, 4);
        last = next;
    }
    ck_assert_double_gt(last.temperature, 100);
    ck_assert_double_eq(last.sea + last.snow + last.plants, 0);
}

TEST_SLOW(more_air_warms, 1) {
    double last = -INFINITY;
    for (int step = -4; step <= 2; step++) {
        double next = summarise(under(PLANET_PRESET_EARTH, 1, portable_pow(3, step))).temperature;
        ck_assert_double_gt(next, last);
        last = next;
    }
}

TEST(without_air_an_earth_is_a_bare_rock_under_a_black_sky) {
    const planet_recipe recipe = under(PLANET_PRESET_EARTH, 1, 0);
    const planet_field *field = field_of(&recipe);
    const summary rock = summarise_between(field, -1, 1);
    ck_assert_double_eq(rock.sea + rock.snow + rock.plants, 0);
    ck_assert(!planet_field_info(field).has_air);
    direction_batch points;
    float opacity[BATCH];
    uint64_t random = 1;
    for (size_t i = 0; i < BATCH; i++)
        batch_set(&points, i, random_direction(&random));
    batch_seal(&points, BATCH);
    field_clouds(field, &points, 0.01, 0, opacity);
    for (size_t i = 0; i < BATCH; i++)
        ck_assert_float_eq(opacity[i], 0);
}

TEST_EACH(mars_is_cold_and_dry, 2) {
    planet_recipe recipe = under(index ? PLANET_PRESET_DESERT : PLANET_PRESET_EARTH, 0.43, 0.006);
    recipe.ocean = 0;
    const summary mars = summarise(recipe);
    /* The desert preset starts out 20 degrees warmer than an earth. */
    ck_assert_double_eq_tol(mars.temperature, index ? -45 : -60, 12);
    ck_assert_double_eq(mars.plants, 0);
    ck_assert_double_lt(mars.snow, 0.05);
}

TEST_EACH(a_locked_world_has_one_warm_side, 2) {
    planet_recipe recipe = under(index ? PLANET_PRESET_CLASSIC : PLANET_PRESET_EARTH, 1, 1);
    recipe.spin = PLANET_SPIN_LOCKED;
    const planet_field *field = field_of(&recipe);
    const summary day = summarise_between(field, 0.4, 1),
                  night = summarise_between(field, -1, -0.3);
    ck_assert_double_gt(day.temperature, night.temperature + 35);
    ck_assert_double_gt(day.plants, 0.02);
    ck_assert_double_eq(night.plants, 0);
    planet_climate year;
    REQUIRE_OK(planet_sample_climate(field, planet_direction(0, 40), 80000, &year));
    ck_assert_float_eq_tol(year.months[0].temperature, year.months[6].temperature, 0.1F);
    ck_assert_float_lt(year.months[0].wind[0], 0);
}

TEST_SLOW(tilt_makes_the_seasons, 1) {
    float last = -1;
    for (int tilt = 0; tilt <= 90; tilt += 15) {
        planet_recipe recipe = under(PLANET_PRESET_EARTH, 1, 1);
        recipe.tilt = tilt;
        planet_climate year;
        REQUIRE_OK(planet_sample_climate(field_of(&recipe), planet_direction(50, 0), 80000, &year));
        float swing = year.months[7].temperature - year.months[1].temperature;
        /* The sun's swing grows as the sine, so the last step adds next to nothing. */
        ck_assert_float_gt(swing, tilt < 90 ? last : 0.95F * last);
        ck_assert(tilt > 0 || fabsf(swing) < 0.3F);
        last = swing;
    }
}

TEST(temperature_is_an_offset_and_the_least_moisture_leaves_no_ice_on_land) {
    planet_recipe recipe = under(PLANET_PRESET_EARTH, 1, 1);
    double usual = summarise(recipe).temperature;
    recipe.temperature = -25;
    ck_assert_double_eq_tol(summarise(recipe).temperature, usual - 25, 0.001);
    recipe.moisture = -1;
    const plots list = plots_everywhere(field_of(&recipe));
    FOR_PLOTS (here, list)
        REQUIRE(here->water || here->cover[PLANET_COVER_SNOW] + plant_share(here) == 0,
                "it is not bare");
}

TEST(venus_is_an_oven_until_its_air_is_taken_away) {
    const summary venus = summarise(true_recipe(PLANET_PRESET_VENUS, 1));
    ck_assert_double_eq_tol(venus.temperature, 455, 15);
    ck_assert_double_eq(venus.sea + venus.snow + venus.plants, 0);
    ck_assert_double_lt(summarise(under(PLANET_PRESET_VENUS, 1.91, 1)).temperature, 120);
    ck_assert_double_eq_tol(summarise(under(PLANET_PRESET_EARTH, 1.91, 92)).temperature, 455, 40);
    planet_recipe early = planet_recipe_default(PLANET_PRESET_VENUS);
    ck_assert_int_eq(early.edition, 2);
    early.edition = 1;
    planet_world *world;
    ck_assert_int_eq(planet_world_create(&early, PLANET_ISA_SCALAR, NULL, &world), PLANET_INVALID);
}

TEST(lava_is_molten) {
    const plots list =
        plots_everywhere(field_of((planet_recipe[]){true_recipe(PLANET_PRESET_LAVA, 1)}));
    size_t molten = 0;
    FOR_PLOTS (here, list) {
        molten += here->biome == PLANET_BIOME_LAVA;
        REQUIRE((here->biome == PLANET_BIOME_LAVA) == (here->temperature > 900), "%g",
                here->temperature);
    }
    ck_assert_uint_gt(molten, list.count / 10);
}

TEST_EACH(every_extreme_gives_finite_weather, 24) {
    planet_recipe recipe = under(index / 12 ? PLANET_PRESET_TOY : PLANET_PRESET_EARTH,
                                 index % 2 ? 10 : 0, (double[]){0, 0.01, 100}[index / 2 % 3]);
    recipe.spin = index / 6 % 2 ? PLANET_SPIN_LOCKED : PLANET_SPIN_RETROGRADE;
    recipe.tilt = 90;
    recipe.temperature = -60;
    const planet_field *field = field_of(&recipe);
    for (int lat = -90; lat <= 90; lat += 10) {
        planet_climate year;
        REQUIRE_OK(planet_sample_climate(field, planet_direction(lat, 2 * lat), 80000, &year));
        for (const struct planet_month *each = year.months; each < year.months + PLANET_MONTHS;
             each++)
            REQUIRE(each->temperature > -273 && each->temperature < 2000 && each->rain >= 0 &&
                        each->rain < 1e4 && fabsf(each->wind[0]) + fabsf(each->wind[1]) < 100 &&
                        fabsf(each->current[0]) + fabsf(each->current[1]) < 10,
                    "at %d: %g Celsius, %g mm, wind %g", lat, each->temperature, each->rain,
                    each->wind[0]);
    }
}
