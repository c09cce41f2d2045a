/* Edition 2's valleys under recipes other than the plain `earth`. */
#include "tests/unit/support/lands.h"

static const planet_image *blotches(void) {
    enum { WIDTH = 64, HEIGHT = 32 };
    static uint16_t samples[WIDTH * HEIGHT];
    static const planet_image image = {WIDTH, HEIGHT, 1, samples};
    uint64_t random = 1;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = (uint16_t)random_next(&random);
    return &image;
}

static planet_layer layer_of(planet_layer_type type) {
    planet_layer layer = planet_edition_layer(2, type);
    layer.images[0] = type == PLANET_LAYER_HEIGHTMAP ? blotches() : NULL;
    return layer;
}

static const struct shaped {
    planet_layer_type type;
    double frequency; /* of noise; 0 for the type's own */
    double gap;       /* metres between the samples that show it */
} shapes[] = {{PLANET_LAYER_HEIGHTMAP, 0, 1e5}, {PLANET_LAYER_CELLS, 0, 2e5},
              {PLANET_LAYER_BRUSHES, 0, 2e5},   {PLANET_LAYER_CRATERS, 0, 1e5},
              {PLANET_LAYER_NOISE, 10, 1e5},    {PLANET_LAYER_NOISE, 100, 1e4},
              {PLANET_LAYER_NOISE, 1000, 1e3},  {PLANET_LAYER_NOISE, 10000, 100}};

/* With rivers, the ground rises and falls where it does without them, and by about as much. */
TEST_SWEEP(a_users_layer_keeps_its_shape, 2 * COUNT_OF(shapes), 1, 0) {
    enum { SIDE = 32, COUNT = SIDE * SIDE };
    const struct shaped *shape = &shapes[index / 2];
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    recipe.radius = index % 2 ? 1 : recipe.radius;
    recipe.mountains = 0;
    recipe.ocean = 0.2;
    planet_layer layer = layer_of(shape->type);
    layer.weight = shape->frequency > 0 ? min_d(100 / shape->frequency, 0.3) : 0.5;
    if (shape->frequency > 0)
        layer.noise =
            (planet_noise_spec){.octaves = 1, .frequency = shape->frequency, .lacunarity = 2};
    recipe.layers = &layer;
    recipe.layer_count = 1;
    const planet_field *eroded = field_of(&recipe);
    recipe.rivers = false;
    const planet_field *plain = field_of(&recipe);
    uint64_t random = (uint64_t)index;
    /* On low ground, lakes fill the smallest shapes' hollows. */
    vec3 centre = random_upland(eroded, shape->gap < 1000 ? 8 : 1, &random);
    spot *meant = spots_round(centre, SIDE, shape->gap),
         *made = spots_round(centre, SIDE, shape->gap);
    read_spots(plain, meant, COUNT, shape->gap / 8);
    read_spots(eroded, made, COUNT, shape->gap / 8);
    double count = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (size_t i = 0; i < COUNT; i++) {
        if (meant[i].water != WATER_NONE)
            continue;
        count++;
        x += meant[i].height;
        y += made[i].height;
        xx += meant[i].height * meant[i].height;
        yy += made[i].height * made[i].height;
        xy += meant[i].height * made[i].height;
    }
    double shared = xy - x * y / count, gain = shared / (xx - x * x / count),
           correlation = sqrt(gain * shared / (yy - y * y / count));
    /* Hills that are as close together as brooks lose half of their height to them. */
    double lost = shape->gap < 1000 ? 0.25 : 0;
    REQUIRE(count > COUNT / 4.0 && correlation > 0.8 - lost && gain > 0.7 - lost && gain < 1.3,
            "a gain of %g and a correlation of %g", gain, correlation);
}

static void require_finite_and_bounded(const planet_field *field, const vec3 *directions,
                                       size_t count, double spacing) {
    const planet_info info = planet_field_info(field);
    planet_sample *samples = scratch(count, sizeof *samples);
    planet_ground *grounds = scratch(count, sizeof *grounds);
    REQUIRE_OK(planet_sample_ground(field, directions, count, spacing * info.radius, NULL, samples,
                                    grounds));
    ck_assert(isfinite(info.height_max - info.height_min) &&
              isfinite(planet_field_error(field, spacing * info.radius)));
    for (size_t i = 0; i < count; i++) {
        const planet_sample *each = &samples[i];
        const planet_window at = window_at(directions[i], 0);
        double covered = 0;
        for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
            covered += grounds[i].cover[kind];
        REQUIRE(each->height >= info.height_min && each->height <= info.height_max &&
                    each->water >= 0 &&
                    each->height + each->water <= max_d(1.000001 * info.height_max, 0),
                "a height of %g under %g of water at %.7f, %.7f, spacing %g, is not from %g to %g",
                each->height, each->water, at.lat, at.lon, spacing, info.height_min,
                info.height_max);
        REQUIRE(each->slope <= 90 && isfinite(each->temperature) && each->moisture >= 0 &&
                    each->moisture <= 1 && grounds[i].discharge >= 0 &&
                    isfinite(grounds[i].discharge) &&
                    (!planet_field_has_cover(field) || fabs(covered - 1) < 1e-3),
                "a wild value at %.7f, %.7f, spacing %g", at.lat, at.lon, spacing);
    }
}

static void require_sound(const planet_recipe *recipe) {
    enum { COUNT = 1500 };
    const planet_field *field = field_of(recipe);
    static vec3 directions[COUNT];
    uint64_t random = 1;
    for (size_t i = 0; i < COUNT; i++)
        directions[i] = random_direction(&random);
    require_finite_and_bounded(field, directions, COUNT / test_stride, 0.02);
    require_finite_and_bounded(field, directions, 150 / test_stride, 1e-3);
    require_finite_and_bounded(field, directions, 40 / test_stride, 0);
    size_t rivers = planet_river_count(field);
    if (rivers == 0)
        return;
    const planet_course river = river_numbered(field, rivers / 2);
    ck_assert(river.river.point_count >= 2 && isfinite(river.river.discharge));
    for (size_t i = 1; i < river.river.point_count; i++)
        REQUIRE(river.points[i].height <= river.points[i - 1].height &&
                    isfinite(river.points[i].width),
                "a river climbs, or has no width");
}

#define SET(member, value) \
    { offsetof(planet_recipe, member), value }

static const struct setting {
    size_t offset;
    double value;
} extremes[] = {SET(ocean, 0),
                SET(ocean, 0.001),
                SET(ocean, 0.999),
                SET(ocean, 1),
                SET(mountains, 0),
                SET(mountains, 10),
                SET(ruggedness, 0),
                SET(ruggedness, 1),
                SET(temperature, -100),
                SET(temperature, 100),
                SET(moisture, -1),
                SET(moisture, 1),
                SET(tilt, 90),
                SET(radius, 1e-9),
                SET(radius, 1e15),
                SET(amplitude, 0),
                SET(amplitude, 0.5),
                SET(main_noise.frequency, 1e-3),
                SET(main_noise.frequency, 1e6),
                SET(main_noise.persistence, 1),
                SET(main_noise.lacunarity, 1),
                SET(main_noise.warp, 4)};

static void apply(const struct setting *extreme, planet_recipe *recipe) {
    memcpy((char *)recipe + extreme->offset, &extreme->value, sizeof extreme->value);
}

TEST_SWEEP(any_extreme_gives_finite_bounded_values, COUNT_OF(extremes), 1, 3) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    apply(&extremes[index], &recipe);
    require_sound(&recipe);
}

TEST_SWEEP(so_do_several_at_once_on_any_preset_with_rivers, 2 * PLANET_PRESET_COUNT, 1, 7) {
    planet_recipe recipe = true_recipe((planet_preset)(index / 2), index);
    uint64_t random = (uint64_t)index;
    recipe.rivers = true;
    for (int i = 0; i < index % 2 * 4; i++)
        apply(&extremes[random_next(&random) % COUNT_OF(extremes)], &recipe);
    recipe.sea_level = isnan(recipe.ocean) ? recipe.sea_level : NAN;
    require_sound(&recipe);
}

TEST_SWEEP(so_does_any_layer_at_any_weight, 3 * PLANET_LAYER_TYPE_COUNT, 1, 5) {
    planet_recipe recipe =
        true_recipe(index % 2 ? PLANET_PRESET_EARTH : PLANET_PRESET_BLANK, index);
    planet_layer layer = layer_of((planet_layer_type)(index / 3));
    layer.weight = (double[]){1, -100, 1e-6}[index % 3];
    layer.blend = index % 4 < 2 ? PLANET_BLEND_ALPHA : PLANET_BLEND_ADD;
    layer.terraces = index % 5 ? 0 : 6;
    recipe.rivers = true;
    recipe.layers = &layer;
    recipe.layer_count = 1;
    require_sound(&recipe);
}

TEST_SWEEP(the_ocean_share_is_met_among_valleys, 5, 1, 0) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    recipe.ocean = (double[]){0, 0.2, 0.5, 0.71, 1}[index];
    planet_census census;
    REQUIRE_OK(planet_field_census(field_of(&recipe), NULL, &census));
    ck_assert_double_eq_tol(census.ocean, recipe.ocean, 0.01);
}
