/* Edition 2's climate, on a continent that the tests paint and on invented ones. */
#include "tests/unit/support/covers.h"
#include "tests/unit/support/maps.h"

enum { JANUARY = 0, JULY = 6, PLACES = 3000 };

/* Metres. Coarse enough to be quick. */
#define AFAR 80000

/* From 45 S to 72 N and 40 W to 60 E, with a wall down longitude -25 in the north. */
static double continent(double lat, double lon) {
    double inside = min_d(min_d(lat + 45, 72 - lat), min_d(lon + 40, 60 - lon));
    double wall = 3000 * bump((float)lon, -25, 4) * smoothstep(32, 38, (float)lat);
    return 0.5 +
           (clamp_d(150 * inside, -4000, 200) + wall * smoothstep(0, 4, (float)inside)) / 10000;
}

static double turned(double lat, double lon) {
    return continent(lat, fmod(lon + 360 + 180 - 131, 360) - 180);
}

static double flipped(double lat, double lon) {
    return continent(-lat, lon);
}

static double mirrored(double lat, double lon) {
    return continent(lat, -lon);
}

static const planet_field *painted_field(double (*paint)(double, double), planet_spin spin) {
    planet_recipe recipe = mapped_recipe(painted_image(360, paint), -5000, 5000, 1);
    recipe.spin = spin;
    recipe.rivers = false;
    return field_of(&recipe);
}

static planet_climate year_at(const planet_field *field, double lat, double lon) {
    planet_climate year;
    REQUIRE_OK(planet_sample_climate(field, planet_direction(lat, lon), AFAR, &year));
    return year;
}

static char group_of(planet_koppen koppen) {
    return planet_koppens[koppen].name[0];
}

static float swing_of(planet_climate year) {
    return year.months[JULY].temperature - year.months[JANUARY].temperature;
}

TEST(the_belts_follow_each_other_from_equator_to_pole) {
    const planet_field *field = painted_field(continent, PLANET_SPIN_PROGRADE);
    ck_assert_int_eq(group_of(year_at(field, 0, 45).koppen), 'A');
    ck_assert_int_eq(group_of(year_at(field, 25, -15).koppen), 'B');
    ck_assert_int_eq(group_of(year_at(field, 46, -38).koppen), 'C');
    ck_assert_int_eq(group_of(year_at(field, 58, 30).koppen), 'D');
    ck_assert_int_eq(group_of(year_at(field, 85, 0).koppen), 'E');
}

TEST(land_has_harder_seasons_than_sea_and_the_south_has_them_reversed) {
    const planet_field *field = painted_field(continent, PLANET_SPIN_PROGRADE);
    float inland = swing_of(year_at(field, 50, 30));
    ck_assert_float_gt(inland, 25);
    ck_assert_float_gt(inland, 1.5F * swing_of(year_at(field, 50, -39)));
    ck_assert_float_gt(inland, 2.5F * swing_of(year_at(field, 50, -120)));
    ck_assert_float_lt(swing_of(year_at(field, -35, 10)), -8);
    const planet_climate north = year_at(field, 58, 30);
    ck_assert_float_gt(north.months[JANUARY].snow, 0.05F);
    ck_assert_float_eq(north.months[JULY].snow, 0);
}

TEST(the_rain_belt_follows_the_sun_and_summer_draws_the_wind_ashore) {
    const planet_field *field = painted_field(continent, PLANET_SPIN_PROGRADE);
    const planet_climate north = year_at(field, 12, 20), south = year_at(field, -12, 20),
                         east_coast = year_at(field, 30, 59);
    ck_assert_float_gt(north.months[JULY].rain, 4 * north.months[JANUARY].rain);
    ck_assert_float_gt(south.months[JANUARY].rain, 4 * south.months[JULY].rain);
    ck_assert_float_lt(east_coast.months[JULY].wind[0], east_coast.months[JANUARY].wind[0] - 1);
    ck_assert_float_gt(east_coast.months[JULY].rain, east_coast.months[JANUARY].rain);
}

TEST(gyres_warm_east_coasts_and_cool_west_ones) {
    const planet_field *field = painted_field(continent, PLANET_SPIN_PROGRADE);
    const planet_climate east = year_at(field, 28, 65), west = year_at(field, 28, -45);
    ck_assert_float_gt(east.months[JULY].current[1], 0.05F);
    ck_assert_float_lt(west.months[JULY].current[1], -0.005F);
    ck_assert_float_gt(east.temperature, west.temperature + 1);
    ck_assert_float_gt(east.rain, 2 * west.rain);
    ck_assert_float_eq(year_at(field, 28, 0).months[JULY].current[1], 0);
    ck_assert_float_lt(year_at(field, 12, -150).months[JANUARY].wind[0], -2);
    ck_assert_float_gt(year_at(field, -47, -150).months[JANUARY].wind[0], 4);
}

TEST(a_range_casts_a_rain_shadow) {
    const planet_field *field = painted_field(continent, PLANET_SPIN_PROGRADE);
    ck_assert_float_gt(year_at(field, 47, -27.5).rain, 2.5F * year_at(field, 47, -21).rain);
}

static double polar_plain(double lat, double lon) {
    (void)lon;
    return 0.5 + clamp_d(150 * (lat - 58), -4000, 200) / 10000;
}

TEST(a_low_continent_on_a_pole_has_an_ice_cap_and_a_frozen_sea_a_hard_winter) {
    const planet_field *field = painted_field(polar_plain, PLANET_SPIN_PROGRADE);
    ck_assert_int_eq(year_at(field, 87, 0).koppen, PLANET_KOPPEN_EF);
    ck_assert_int_eq(group_of(year_at(field, 64, 0).koppen), 'D');
    const planet_climate sea = year_at(field, -87, 0);
    ck_assert_float_lt(sea.months[JULY].temperature, -22);
    ck_assert_float_lt(sea.months[JULY].rain, 0.3F * year_at(field, -50, 0).months[JULY].rain);
}

TEST_SWEEP(no_longitude_hemisphere_or_spin_is_special, 3, 1, 3) {
    double (*const paints[])(double, double) = {turned, flipped, mirrored};
    const planet_field *plain = painted_field(continent, PLANET_SPIN_PROGRADE),
                       *other = painted_field(paints[index], index == 2 ? PLANET_SPIN_RETROGRADE
                                                                        : PLANET_SPIN_PROGRADE);
    double count = 0, warmer = 0, wetter = 0, windier = 0;
    for (int lat = -40; lat < 70; lat += 9)
        for (int lon = -35; lon < 60; lon += 13, count++) {
            const planet_climate here = year_at(plain, lat, lon),
                                 there = year_at(other, index == 1 ? -lat : lat,
                                                 index == 0   ? lon + 131
                                                 : index == 1 ? lon
                                                              : -lon);
            const struct planet_month a = here.months[JANUARY],
                                      b = there.months[index == 1 ? JULY : JANUARY];
            warmer += fabsf(a.temperature - b.temperature);
            wetter += fabsf(here.rain - there.rain) / (here.rain + 100);
            windier += fabsf(a.wind[0] - (index == 2 ? -b.wind[0] : b.wind[0]));
        }
    ck_assert_double_lt(warmer / count, 0.8);
    ck_assert_double_lt(wetter / count, 0.12);
    ck_assert_double_lt(windier / count, 0.2);
}

TEST_EACH(the_months_add_up_to_the_year, PLANET_PRESET_COUNT) {
    planet_recipe recipe = true_recipe((planet_preset)index, 3);
    recipe.rivers = false;
    const planet_field *field = field_of(&recipe);
    for (int lat = -90; lat <= 90; lat += 15) {
        const planet_climate year = year_at(field, lat, 7 * lat % 180);
        float temperature = 0, rain = 0;
        for (int month = 0; month < PLANET_MONTHS; month++) {
            temperature += year.months[month].temperature / PLANET_MONTHS;
            rain += year.months[month].rain;
            ck_assert_float_gt(year.months[month].temperature, -273);
        }
        ck_assert_float_eq_tol(temperature, year.temperature, 0.01F);
        ck_assert_float_eq_tol(rain, year.rain, 0.01F + 1e-4F * year.rain);
    }
}

TEST(the_poles_and_the_date_line_have_no_seam) {
    const planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, 5);
    const planet_field *field = field_of(&recipe);
    const double pairs[][4] = {{89.9999, 10, 89.9999, -140},
                               {-89.9999, 60, -89.9999, 170},
                               {33, -1e-4, 33, 1e-4},
                               {-20, 179.9999, -20, -179.9999}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const planet_climate a = year_at(field, pairs[i][0], pairs[i][1]),
                             b = year_at(field, pairs[i][2], pairs[i][3]);
        ck_assert_float_eq_tol(a.months[JULY].temperature, b.months[JULY].temperature, 0.02F);
        ck_assert_float_eq_tol(a.rain, b.rain, 0.003F * a.rain);
    }
}

TEST_SLOW(invented_planets_have_about_earths_groups, 1) {
    static const double earths[] = {0.21, 0.27, 0.15, 0.22, 0.16};
    double found[5] = {0}, land = 0;
    vec3 *places = scratch(PLACES, sizeof *places);
    planet_sample *samples = scratch(PLACES, sizeof *samples);
    planet_ground *grounds = scratch(PLACES, sizeof *grounds);
    for (size_t i = 0; i < PLACES; i++)
        places[i] = even_place(i, PLACES);
    for (int seed = 0; seed < 16; seed++) {
        REQUIRE_OK(
            planet_sample_ground(true_earth(seed), places, PLACES, AFAR, NULL, samples, grounds));
        for (size_t i = 0; i < PLACES; i++) {
            found[group_of(grounds[i].koppen) - 'A'] += samples[i].water == 0;
            land += samples[i].water == 0;
        }
    }
    /* D comes out low, as no continent is as wide as Eurasia. */
    for (int group = 0; group < 5; group++)
        ck_assert_double_eq_tol(found[group] / land, earths[group], group == 3 ? 0.1 : 0.07);
}

TEST(a_month_changes_snow_and_colour_but_no_ground) {
    planet_field *field = (planet_field *)true_earth(2);
    plots year = plots_everywhere(field);
    REQUIRE_OK(planet_field_set_month(field, 1));
    plots january = plots_everywhere(field);
    double snow[2] = {0}, recoloured = 0;
    for (size_t i = 0; i < year.count; i++) {
        const plot *a = &year.each[i], *b = &january.each[i];
        float sum = 0;
        for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
            sum += b->cover[kind];
        REQUIRE(a->height == b->height && a->water == b->water && fabsf(sum - 1) < 1e-5F &&
                    a->cover[PLANET_COVER_FOREST] == b->cover[PLANET_COVER_FOREST],
                "plot %zu moved", i);
        snow[a->up.y > 0] += b->cover[PLANET_COVER_SNOW] - a->cover[PLANET_COVER_SNOW];
        recoloured += memcmp(a->color, b->color, 3) != 0;
    }
    ck_assert_double_gt(snow[1], 0.02 * (double)year.count);
    ck_assert_double_lt(snow[0], 0.2 * snow[1]);
    ck_assert_double_gt(recoloured, 0.2 * (double)year.count);
    ck_assert_int_eq(planet_field_set_month(field, 13), PLANET_INVALID);
    ck_assert_int_eq(planet_field_set_month((planet_field *)seeded_field(PLANET_PRESET_TOY, 1), 1),
                     PLANET_INVALID);
}
