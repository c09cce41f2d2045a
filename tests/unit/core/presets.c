/* Edition 2's presets: their relief, their ground, and how they differ from seed to seed. */
#include "tests/unit/support/lands.h"

enum { POINTS = 1000, SEEDS = 3 };

static const struct body {
    planet_preset preset;
    double radius;
    double least, most; /* metres from its lowest dry ground to its highest */
} bodies[] = {
    {PLANET_PRESET_NOISE, 6371000, 8000, 20000},    {PLANET_PRESET_CLASSIC, 6371000, 3000, 10000},
    {PLANET_PRESET_SCULPTED, 6371000, 3000, 10000}, {PLANET_PRESET_REGIONS, 6371000, 3000, 11000},
    {PLANET_PRESET_TOY, 6371000, 3000, 10000},      {PLANET_PRESET_MOON, 1737400, 8000, 20000},
    {PLANET_PRESET_DESERT, 3389500, 4000, 20000},   {PLANET_PRESET_ICE, 1560800, 1500, 5000},
    {PLANET_PRESET_LAVA, 6051800, 3000, 14000},     {PLANET_PRESET_OCEAN, 6371000, 1500, 7000},
    {PLANET_PRESET_ASTEROID, 100000, 12000, 40000}, {PLANET_PRESET_VENUS, 6051800, 5000, 16000}};

static planet_recipe recipe_of(planet_preset preset, int seed, double radius) {
    planet_recipe recipe = true_recipe(preset, seed);
    recipe.radius = radius;
    return recipe;
}

/* At random places that are dry when seen from afar. */
static const planet_sample *sample_land(const planet_field *field, size_t count, double spacing) {
    vec3 *places = scratch(count, sizeof *places);
    planet_sample *samples = scratch(count, sizeof *samples);
    uint64_t random = 1;
    for (size_t found = 0; found < count;) {
        spot tried[BATCH];
        for (size_t i = 0; i < BATCH; i++)
            tried[i].up = random_direction(&random);
        read_spots(field, tried, BATCH, TRUE_RADIUS / 50);
        for (size_t i = 0; i < BATCH && found < count; i++)
            if (tried[i].water == WATER_NONE)
                places[found++] = tried[i].up;
    }
    REQUIRE_OK(planet_sample_points(field, places, count, spacing, NULL, samples));
    return samples;
}

static void require_walkable(const planet_recipe *recipe, const planet_sample *samples) {
    size_t dry = 0, gentle = 0, sheer = 0;
    for (const planet_sample *each = samples; each < samples + POINTS; each++) {
        dry += each->water == 0;
        gentle += each->water == 0 && each->slope < 15;
        sheer += each->water == 0 && each->slope >= 60;
    }
    REQUIRE(2 * gentle > dry && 100 * sheer <= dry,
            "%s, seed %s, radius %g: of %zu places, %zu are gentle and %zu sheer",
            planet_preset_names[recipe->preset], recipe->seed, recipe->radius, dry, gentle, sheer);
}

TEST_SWEEP(the_ground_can_be_walked_at_any_radius, (COUNT_OF(bodies) * SEEDS), SEEDS, 0) {
    const struct body *body = &bodies[index / SEEDS];
    /* Each body begins at another of its radii. */
    const int turn = (index + index / SEEDS) % SEEDS, seed = index / SEEDS * SEEDS + turn;
    const double radii[SEEDS] = {1, seed % 2 ? 30000 : 1e8, body->radius};
    const planet_recipe recipe = recipe_of(body->preset, seed, radii[turn]);
    require_walkable(&recipe, sample_land(field_of(&recipe), POINTS, 0));
}

TEST_SWEEP(relief_is_true_at_a_real_size, (COUNT_OF(bodies) * SEEDS), 1, SEEDS) {
    const struct body *body = &bodies[index / SEEDS];
    const planet_recipe recipe = recipe_of(body->preset, index, body->radius);
    const planet_sample *samples = sample_land(field_of(&recipe), POINTS, body->radius / 200);
    double lowest = INFINITY, highest = -INFINITY;
    for (const planet_sample *each = samples; each < samples + POINTS; each++) {
        lowest = each->water == 0 ? min_d(lowest, each->height) : lowest;
        highest = max_d(highest, each->height);
    }
    REQUIRE(highest - lowest > body->least && highest - lowest < body->most, "%s spans %g m",
            planet_preset_names[body->preset], highest - lowest);
}

/* Ground that is only blur at this scale has the same slope at either spacing. */
TEST_SWEEP(there_is_ground_to_stand_on_between_100_m_and_half_a_metre, COUNT_OF(bodies), 1, 0) {
    enum { PLACES = 120 };
    const planet_recipe recipe = recipe_of(bodies[index].preset, 1, bodies[index].radius);
    const planet_field *field = field_of(&recipe);
    const planet_sample *samples = sample_land(field, PLACES, field->radius / 50);
    size_t uneven = 0;
    for (const planet_sample *each = samples; each < samples + PLACES; each++) {
        vec3 turn = vec_sub(sample_at(field, each->position, 0.5).normal,
                            sample_at(field, each->position, 50).normal);
        uneven += vec_length(turn) > 1 * DEGREE;
    }
    REQUIRE(uneven > PLACES / 3, "%s is uneven at %zu places", planet_preset_names[recipe.preset],
            uneven);
}

/* What a glance from orbit takes in. */
typedef struct looks {
    vec3 color;       /* the mean, in sRGB */
    double roughness; /* the mean slope of the ground */
} looks;

static looks looks_of(planet_preset preset, int seed) {
    const planet_recipe recipe = recipe_of(preset, seed, 1);
    const planet_sample *samples = sample_everywhere(field_of(&recipe), POINTS, 0.01);
    looks mean = {0};
    for (const planet_sample *each = samples; each < samples + POINTS; each++) {
        mean.color = vec_step(mean.color, (vec3){each->color[0], each->color[1], each->color[2]},
                              1.0 / POINTS);
        mean.roughness += each->slope / POINTS;
    }
    return mean;
}

TEST_SWEEP(seeds_differ_in_colour_and_in_relief, COUNT_OF(bodies), 1, 0) {
    enum { COUNT = 10, PAIRS = COUNT * (COUNT - 1) / 2 };
    looks seen[COUNT];
    double color = 0, relief = 0;
    for (int seed = 0; seed < COUNT; seed++) {
        seen[seed] = looks_of(bodies[index].preset, seed);
        for (const looks *one = &seen[seed], *other = seen; other < one; other++) {
            color += vec_length(vec_sub(one->color, other->color)) / PAIRS;
            relief += fabs(log(one->roughness / other->roughness)) / PAIRS;
        }
    }
    REQUIRE(color > 15 && relief > 0.1, "two seeds of %s differ by %g in colour and %g in relief",
            planet_preset_names[bodies[index].preset], color, relief);
}
