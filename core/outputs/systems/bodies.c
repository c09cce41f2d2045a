/* Light decides what a rocky body's water does, and mass whether it keeps any air. From the star
 * outwards, large ones are lava, hothouses, deserts, earths, snowballs and cold deserts, and small
 * ones are bare. The recipe's own climate model does the rest. */
#include "core/outputs/systems/bodies.h"

const char *const planet_body_kind_names[] = {"rocky", "icy", "ice_giant", "gas_giant", "asteroid"};

/* Where Earth's is 1. */
#define MELTING_LIGHT 6.0
#define HOTHOUSE_LIGHT 1.5
#define SNOWBALL_LIGHT 0.55
#define FROZEN_AIR_LIGHT 0.004
#define RECIPE_LIGHT_MAX 10.0

/* Earths: the least that holds an air under Earth's light. More light needs more. */
#define LIGHTEST_WITH_AIR 0.11

/* A locked world lives only with more air, to spread its heat, and more water on its day side. */
#define LOCKED_AIR 1.8
#define LOCKED_MOISTURE 0.5

/* Kilograms a cubic metre. */
#define SMALL_ROCK_DENSITY 3300.0
#define ICE_DENSITY 1900.0
#define RUBBLE_DENSITY 2400.0

static const planet_palette methane_blues[] = {
    {.land = {3, {{0, 0xFF24409C}, {0.55, 0xFF4A7CDC}, {1, 0xFFC4E0FC}}}, .atmosphere = 0xFF70A0FF},
    {.land = {3, {{0, 0xFF58A4B4}, {0.55, 0xFF9CD4DC}, {1, 0xFFE4F8F8}}}, .atmosphere = 0xFF98E8E0},
    {.land = {3, {{0, 0xFF7088B4}, {0.55, 0xFFA8BCDC}, {1, 0xFFECF0F8}}}, .atmosphere = 0xFFB0C8F0},
    {.land = {3, {{0, 0xFF1C4C68}, {0.55, 0xFF3C88A0}, {1, 0xFFB4E0E4}}}, .atmosphere = 0xFF68B8D8},
    {.land = {3, {{0, 0xFF3C3880}, {0.55, 0xFF7474C0}, {1, 0xFFD8D4F0}}},
     .atmosphere = 0xFF9898F0}};

static double ball_radius(double mass, double density) {
    return cube_root(mass / (4 * PI / 3 * density));
}

/* Large bodies are squeezed, until a gas giant hardly grows at all. */
static double radius_of(const planet_body *self) {
    double earths = self->mass / EARTH_MASS;
    switch (self->kind) {
    case PLANET_BODY_GAS_GIANT:
        return JUPITER_RADIUS * portable_pow(self->mass / JUPITER_MASS, earths < 318 ? 0.15 : 0.02);
    case PLANET_BODY_ICE_GIANT:
        return EARTH_RADIUS * 0.87 * portable_pow(earths, 0.55);
    case PLANET_BODY_ASTEROID:
        return ball_radius(self->mass, RUBBLE_DENSITY);
    case PLANET_BODY_ICY:
        return min_d(ball_radius(self->mass, ICE_DENSITY),
                     1.25 * EARTH_RADIUS * portable_pow(earths, 0.28));
    default:
        return min_d(ball_radius(self->mass, SMALL_ROCK_DENSITY),
                     EARTH_RADIUS * portable_pow(earths, 0.28));
    }
}

static planet_preset rocky_preset(double earths, double light, uint64_t *random) {
    bool lucky = by_chance(random, 0.25);
    if (light >= MELTING_LIGHT && earths >= LIGHTEST_WITH_AIR)
        return PLANET_PRESET_LAVA;
    if (earths < LIGHTEST_WITH_AIR * sqrt(max_d(light, FROST_LIGHT)))
        return light < 4 * MELTING_LIGHT ? PLANET_PRESET_MOON : PLANET_PRESET_LAVA;
    if (earths < LIGHTEST_HOME || light < SNOWBALL_LIGHT)
        return PLANET_PRESET_DESERT;
    if (light > WARMEST_LIGHT)
        return light > HOTHOUSE_LIGHT ? PLANET_PRESET_VENUS : PLANET_PRESET_DESERT;
    return lucky && light >= COLDEST_LIGHT ? PLANET_PRESET_OCEAN : PLANET_PRESET_EARTH;
}

static planet_preset preset_of(const planet_body *self, bool molten, uint64_t *random) {
    static const planet_preset presets[] = {[PLANET_BODY_ICY] = PLANET_PRESET_ICE,
                                            [PLANET_BODY_ICE_GIANT] = PLANET_PRESET_GAS,
                                            [PLANET_BODY_GAS_GIANT] = PLANET_PRESET_GAS,
                                            [PLANET_BODY_ASTEROID] = PLANET_PRESET_ASTEROID};
    return self->kind != PLANET_BODY_ROCKY ? presets[self->kind]
           : molten                        ? PLANET_PRESET_LAVA
                    : rocky_preset(self->mass / EARTH_MASS, self->sunlight, random);
}

/* Bars. A giant's surface is where its air has one. */
static double pressure_of(const planet_body *self, uint64_t *random) {
    double earths = self->mass / EARTH_MASS, luck = random_scale(random, 0.5, 2);
    switch (self->recipe.preset) {
    case PLANET_PRESET_EARTH:
    case PLANET_PRESET_OCEAN:
        /* The carbon cycle thickens the air of a dim world, which keeps it mild. */
        return (self->locked ? LOCKED_AIR : 1) * portable_pow(luck, 0.15) /
               portable_pow(max_d(self->sunlight, COLDEST_LIGHT), 4.5);
    case PLANET_PRESET_VENUS:
        return clamp_d(60 * luck * sqrt(earths), 30, 100);
    case PLANET_PRESET_DESERT:
        return min_d(0.7 * luck * earths * earths, 1.5);
    case PLANET_PRESET_LAVA:
        return earths < LIGHTEST_WITH_AIR ? 0 : min_d(luck * earths, 3);
    case PLANET_PRESET_ICE:
        return earths < 0.02 || self->sunlight < FROZEN_AIR_LIGHT ? 0
                                                                  : min_d(luck * sqrt(earths), 2);
    case PLANET_PRESET_GAS:
        return 1;
    default:
        return 0;
    }
}

static void give_spin(planet_body *self, bool is_moon, uint64_t *random) {
    planet_recipe *recipe = &self->recipe;
    bool giant = recipe->preset == PLANET_PRESET_GAS, toppled = by_chance(random, 0.08),
         backwards = by_chance(random, 0.08);
    double hours = self->kind == PLANET_BODY_ASTEROID ? random_scale(random, 5, 14)
                   : giant                            ? random_scale(random, 9, 18)
                                                      : random_scale(random, 16, 40);
    self->rotation_period = self->locked ? self->orbit.period : to_digits(hours * HOUR, 4);
    recipe->tilt = floor(toppled && !self->habitable ? random_between(random, 45, 90)
                                                     : random_between(random, giant ? 2 : 10, 32));
    recipe->tilt = self->locked ? 0 : recipe->tilt;
    /* A moon faces its planet, and so has days and nights. */
    recipe->spin = self->locked ? (is_moon ? PLANET_SPIN_PROGRADE : PLANET_SPIN_LOCKED)
                   : backwards  ? PLANET_SPIN_RETROGRADE
                                : PLANET_SPIN_PROGRADE;
}

static void spell_seed(uint64_t bits, char *out) {
    enum { LETTERS = 8 };
    for (int i = 0; i < LETTERS; i++, bits /= 26)
        out[i] = (char)('a' + bits % 26);
    out[LETTERS] = 0;
}

void body_flesh_out(planet_body *self, int edition, bool is_moon, bool molten, uint64_t random) {
    planet_recipe *recipe = &self->recipe;
    *recipe = planet_edition_recipe(edition, preset_of(self, molten, &random));
    spell_seed(random_next(&random), recipe->seed);
    recipe->radius = to_digits(radius_of(self), 4);
    recipe->sunlight = min_d(self->sunlight, RECIPE_LIGHT_MAX);
    recipe->pressure = to_digits(pressure_of(self, &random), 2);
    self->gravity = GRAVITATION * self->mass / (recipe->radius * recipe->radius);
    bool wet = recipe->preset == PLANET_PRESET_EARTH || recipe->preset == PLANET_PRESET_OCEAN;
    self->habitable = wet && self->sunlight >= COLDEST_LIGHT;
    recipe->moisture = wet && self->locked ? LOCKED_MOISTURE : recipe->moisture;
    if (recipe->preset == PLANET_PRESET_EARTH) {
        recipe->ocean = floor(random_between(&random, 50, 78)) / 100;
        recipe->continents = (int)random_between(&random, self->locked ? 6 : 3, 10);
    }
    /* With any water, frost would hide all of a cold desert. */
    if (recipe->preset == PLANET_PRESET_DESERT && self->sunlight < SNOWBALL_LIGHT)
        recipe->moisture = -1;
    if (self->kind == PLANET_BODY_ICE_GIANT)
        recipe->palette = &methane_blues[random_next(&random) % COUNT_OF(methane_blues)];
    /* Rings are ice, which lasts only in the cold. */
    self->rings = recipe->preset == PLANET_PRESET_GAS && self->sunlight < FROST_LIGHT &&
                  by_chance(&random, self->kind == PLANET_BODY_GAS_GIANT ? 0.5 : 0.25);
    give_spin(self, is_moon, &random);
}
