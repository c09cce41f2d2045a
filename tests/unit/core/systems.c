/* Star systems obey their physics. The laws are worked out afresh here, with libm. */
#include "tests/unit/support/planets.h"

enum { SYSTEMS = 400 };

static planet_system *system_of(int number, planet_star_class star, int planets, bool habitable) {
    const planet_recipe seeded = seeded_recipe(PLANET_PRESET_BLANK, number);
    planet_system *made;
    REQUIRE_OK(planet_system_create(&(planet_system_spec){seeded.seed, 2, star, planets, habitable},
                                    &made));
    return made;
}

static double nearest(const planet_body *each) {
    return each->orbit.semi_major_axis * (1 - each->orbit.eccentricity);
}

static double furthest(const planet_body *each) {
    return each->orbit.semi_major_axis * (1 + each->orbit.eccentricity);
}

static void check_body(const planet_body *each, double central_mass) {
    double axis = each->orbit.semi_major_axis, radius = each->recipe.radius,
           period = 2 * M_PI * sqrt(pow(axis, 3) / (6.674e-11 * (central_mass + each->mass))),
           density = each->mass / (4.18879 * pow(radius, 3));
    const char *name = each->name.text;
    REQUIRE(fabs(each->orbit.period / period - 1) < 1e-4, "%s breaks Kepler's law", name);
    REQUIRE(fabs(each->gravity * radius * radius / (6.674e-11 * each->mass) - 1) < 1e-3, "%s",
            name);
    REQUIRE(density > 400 && density < 8000, "%s has a density of %g", name, density);
    REQUIRE(each->locked == (each->rotation_period == each->orbit.period), "%s's day", name);
}

static void check_neighbours(const planet_body *inner, const planet_body *outer, double central) {
    double a = inner->orbit.semi_major_axis, b = outer->orbit.semi_major_axis,
           hill = cbrt((inner->mass + outer->mass) / (3 * central)) * (a + b) / 2;
    REQUIRE(b - a > 10 * hill && nearest(outer) - furthest(inner) > 5 * hill, "%s is too near %s",
            outer->name.text, inner->name.text);
}

static void check_moons(const planet_family *family, double star_mass) {
    const planet_body *planet = &family->planet;
    for (size_t i = 0; i < family->moon_count; i++) {
        const planet_body *moon = &family->moons[i];
        check_body(moon, planet->mass);
        REQUIRE(nearest(moon) > 2.44 * moon->recipe.radius * cbrt(planet->mass / moon->mass) &&
                    nearest(moon) > 2.2 * planet->recipe.radius &&
                    furthest(moon) < 0.34 * nearest(planet) * cbrt(planet->mass / (3 * star_mass)),
                "%s would be torn up or lost", moon->name.text);
        if (i > 0)
            check_neighbours(moon - 1, moon, planet->mass);
    }
}

TEST_EACH(orbits_are_keplerian_and_stable, PLANET_STAR_CLASS_COUNT) {
    for (int number = 0; number < SYSTEMS; number++) {
        int planets = number % (PLANET_SYSTEM_PLANETS_MAX + 1);
        planet_system *own = system_of(number, (planet_star_class)index, planets, number % 2);
        double star_mass = own->star.mass * 1.9885e30;
        REQUIRE(!index || own->star.kind == (planet_star_class)index, "the class of %d", number);
        REQUIRE(!planets || own->planet_count == (size_t)planets, "the planets of %d", number);
        for (size_t i = 0; i < own->planet_count; i++) {
            const planet_body *planet = &own->families[i].planet;
            check_body(planet, star_mass);
            check_moons(&own->families[i], star_mass);
            REQUIRE(nearest(planet) > 2 * own->star.radius &&
                        nearest(planet) >
                            2.44 * planet->recipe.radius * cbrt(star_mass / planet->mass),
                    "a planet of %d would be torn up by its star", number);
            REQUIRE(furthest(planet) < own->belt.inner_radius ||
                        nearest(planet) > own->belt.outer_radius,
                    "a planet of %d crosses the belt", number);
            if (i > 0)
                check_neighbours(&own->families[i - 1].planet, planet, star_mass);
        }
        for (size_t i = 0; i < PLANET_ASTEROIDS; i++) {
            const planet_body *rock = &own->belt.asteroids[i];
            check_body(rock, star_mass);
            REQUIRE(nearest(rock) > own->belt.inner_radius &&
                        furthest(rock) < own->belt.outer_radius,
                    "an asteroid of %d leaves the belt", number);
        }
        free(own);
    }
}

TEST(presets_follow_the_star_and_the_orbit) {
    size_t seen[PLANET_PRESET_COUNT] = {0};
    for (int number = 0; number < SYSTEMS; number++) {
        planet_system *own = system_of(number, PLANET_STAR_ANY, 0, false);
        for (size_t i = 0; i < own->planet_count; i++) {
            const planet_body *each = &own->families[i].planet;
            planet_preset preset = each->recipe.preset;
            double axis = each->orbit.semi_major_axis;
            seen[preset]++;
            REQUIRE(fabs(each->sunlight * pow(axis / 1.496e11, 2) / own->star.luminosity - 1) <
                        0.01,
                    "the light of %s", each->name.text);
            REQUIRE((preset == PLANET_PRESET_GAS || preset == PLANET_PRESET_ICE) ==
                        (axis > own->star.frost_line),
                    "%s is on the wrong side of the frost line", each->name.text);
            REQUIRE(preset != PLANET_PRESET_LAVA || each->sunlight >= 6, "cool lava");
            REQUIRE(own->star.kind != PLANET_STAR_M || each->sunlight < 0.8 ||
                        each->recipe.spin == PLANET_SPIN_LOCKED,
                    "%s spins beside a red dwarf", each->name.text);
        }
        free(own);
    }
    static const planet_preset expected[] = {
        PLANET_PRESET_LAVA,  PLANET_PRESET_VENUS, PLANET_PRESET_DESERT, PLANET_PRESET_EARTH,
        PLANET_PRESET_OCEAN, PLANET_PRESET_MOON,  PLANET_PRESET_GAS,    PLANET_PRESET_ICE};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_uint_gt(seen[expected[i]], 10);
}

static const planet_body *home_in(const planet_system *own) {
    for (size_t i = 0; i < own->planet_count; i++)
        if (own->families[i].planet.habitable)
            return &own->families[i].planet;
    ck_abort_msg("%s has no habitable planet", own->star.name.text);
    return NULL;
}

TEST_SWEEP(a_promised_home_has_open_sea_and_living_land, PLANET_STAR_CLASS_COUNT, 1,
           PLANET_STAR_CLASS_COUNT) {
    for (int number = 0; number < SYSTEMS; number++) {
        planet_system *own = system_of(number, (planet_star_class)index, number % 13, true);
        const planet_body *home = home_in(own);
        planet_census census;
        if (number == index) {
            REQUIRE_OK(planet_field_census(field_of(&home->recipe), NULL, &census));
            const double *share = census.biomes;
            ck_assert_double_gt(share[PLANET_BIOME_OCEAN], 0.1);
            ck_assert_double_gt(share[PLANET_BIOME_FOREST] + share[PLANET_BIOME_JUNGLE] +
                                    share[PLANET_BIOME_PLAINS] + share[PLANET_BIOME_SAVANNA],
                                0.05 * (1 - census.ocean));
        }
        free(own);
    }
}

TEST(a_bad_spec_is_invalid) {
    const planet_system_spec specs[] = {
        {.seed = "a", .edition = 1},
        {.edition = 2},
        {.seed = "a", .edition = 2, .planets = 13},
        {.seed = "a", .edition = 2, .star = PLANET_STAR_CLASS_COUNT}};
    planet_system *made;
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        ck_assert_int_eq(planet_system_create(&specs[i], &made), PLANET_INVALID);
}
