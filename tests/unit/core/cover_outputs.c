/* Blends and props, which come from the cover. */
#include "core/foundations/sphere/cube.h"
#include "tests/unit/support/covers.h"

enum { SAND, GRASS, ROCK, SNOW, WIDTH = 192, PIXELS = WIDTH * WIDTH / 2 };

typedef struct blend_map {
    uint8_t biome[PIXELS], weights[PIXELS][4];
} blend_map;

static const blend_map *blend_map_of(const planet_field *field, planet_blend_spec blend) {
    blend_map *map = scratch(1, sizeof *map);
    void *const out[PLANET_MAP_COUNT] = {
        [PLANET_MAP_BIOME] = map->biome, [PLANET_MAP_BLEND] = map->weights};
    const planet_map_spec spec = {
        .width = WIDTH, .spacing = field->radius / 30, .water = PLANET_WATER_FLAT, .blend = blend};
    REQUIRE_OK(planet_map_render(field, &spec, 0, WIDTH / 2, out));
    for (size_t i = 0; i < PIXELS; i++)
        REQUIRE(map->weights[i][0] + map->weights[i][1] + map->weights[i][2] + map->weights[i][3] ==
                    255,
                "a bad sum");
    return map;
}

static double mean_weight(const blend_map *map, planet_biome biome, int channel) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        sum += map->biome[i] == biome ? map->weights[i][channel] : 0;
        count += map->biome[i] == biome;
    }
    REQUIRE(count > 0, "no %s", planet_biomes[biome].name);
    return sum / count / 255;
}

TEST_SWEEP(deserts_are_not_grass_and_ice_caps_are_snow, 6, 1, 6) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    recipe.radius = index % 2 ? 1 : recipe.radius;
    recipe.temperature = -4;
    const blend_map *map =
        blend_map_of(field_with_deserts(recipe), (planet_blend_spec){NAN, NAN, NAN});
    ck_assert_double_lt(mean_weight(map, PLANET_BIOME_DESERT, GRASS), 0.2);
    ck_assert_double_gt(mean_weight(map, PLANET_BIOME_ICE_CAP, SNOW), 0.8);
    ck_assert_double_gt(mean_weight(map, PLANET_BIOME_FOREST, GRASS), 0.9);
}

TEST(a_blends_thresholds_lie_over_the_cover) {
    const planet_recipe recipe = planet_edition_recipe(2, PLANET_PRESET_EARTH);
    const planet_field *field = field_of(&recipe);
    ck_assert_double_eq(mean_weight(blend_map_of(field, (planet_blend_spec){1, NAN, NAN}),
                                    PLANET_BIOME_FOREST, SAND),
                        1);
    ck_assert_double_eq(mean_weight(blend_map_of(field, (planet_blend_spec){NAN, -1, NAN}),
                                    PLANET_BIOME_FOREST, SNOW),
                        1);
    ck_assert_double_gt(mean_weight(blend_map_of(field, (planet_blend_spec){NAN, NAN, 1}),
                                    PLANET_BIOME_FOREST, ROCK),
                        0.15);
}

static planet_piece tile_at(vec3 up, int level) {
    size_t side = (size_t)1 << level, cell = cube_cell_at((int)side, up);
    return (planet_piece){.level = level,
                          .face = (planet_face)(cell / (side * side)),
                          .x = (int)(cell % side),
                          .y = (int)(cell / side % side),
                          .rows = 16};
}

TEST_EACH(a_tiles_blend_is_its_cover, 4) {
    const planet_field *field = true_earth(index);
    uint64_t random = 1;
    planet_piece_spec spec = {.piece = tile_at(random_upland(field, 20, &random), 6),
                              .streams = PLANET_STREAM_BIT(BLEND),
                              .blend = {NAN, NAN, NAN}};
    spec.piece.spacing = 5000;
    spec.piece.water = PLANET_WATER_FLAT;
    planet_mesh mesh;
    planet_placement placed;
    REQUIRE_OK(planet_piece_mesh(field, &spec, NULL, &mesh, &placed));
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        plot here = {.up = vec_unit(vec_add(placed.origin, mesh_position(&mesh, i)))};
        read_plots(field, (plots){&here, 1}, spec.piece.spacing);
        const uint8_t *weights = (const uint8_t *)mesh.streams[PLANET_STREAM_BLEND] + 4 * i;
        REQUIRE(fabs(weights[GRASS] - 255 * plant_share(&here)) < 2 &&
                    fabsf((float)weights[SNOW] - 255 * here.cover[PLANET_COVER_SNOW]) < 2 &&
                    fabsf((float)weights[ROCK] - 255 * (here.cover[PLANET_COVER_ROCK] +
                                                        here.cover[PLANET_COVER_SCREE])) < 2,
                "vertex %zu", i);
    }
    planet_mesh_free(&mesh);
}

static void check_prop(const planet_field *field, const planet_prop *prop, planet_prop_kind kind) {
    planet_sample at;
    planet_ground ground;
    REQUIRE_OK(planet_sample_ground(field, &prop->up, 1, 0, NULL, &at, &ground));
    const char *name = planet_prop_kind_names[kind];
    REQUIRE(at.water == 0 && at.slope < 45 &&
                vec_length(vec_sub(at.position, prop->position)) < 1e-6,
            "%s has no footing", name);
    REQUIRE(prop->type == (kind <= PLANET_PROP_KIND_PALM    ? PLANET_PROP_TREE
                           : kind <= PLANET_PROP_KIND_REEDS ? PLANET_PROP_BUSH
                                                            : PLANET_PROP_ROCK),
            "%s's type", name);
    REQUIRE((prop->type != PLANET_PROP_TREE || ground.cover[PLANET_COVER_FOREST] > 0) &&
                (kind != PLANET_PROP_KIND_REEDS || ground.cover[PLANET_COVER_MARSH] > 0) &&
                ground.cover[PLANET_COVER_SNOW] < 1,
            "%s is off its cover", name);
    REQUIRE((kind != PLANET_PROP_KIND_PALM || at.temperature > 16) &&
                (kind != PLANET_PROP_KIND_CONIFER || at.temperature < 14) &&
                (kind != PLANET_PROP_KIND_CACTUS || (at.moisture < 0.4F && at.temperature > 8)),
            "%s is out of its climate", name);
}

TEST_SEEDS(every_kind_of_prop_stands_where_it_belongs, 4) {
    const planet_field *field = true_earth(index);
    planet_prop *props = scratch(PLANET_PROPS_MAX, sizeof *props);
    planet_prop_kind kinds[PLANET_PROPS_MAX];
    uint64_t random = 1;
    unsigned seen = 0;
    for (int place = 0; place < 100; place++) {
        const planet_piece tile = tile_at(random_land(field, &random), 13);
        size_t count;
        bool complete;
        REQUIRE_OK(planet_props_find_kinds(field, &tile, 90, props, kinds, &count, &complete));
        for (size_t i = 0; i < count; i++) {
            check_prop(field, &props[i], kinds[i]);
            seen |= 1U << kinds[i];
        }
    }
    ck_assert_uint_eq(seen, (1U << PLANET_PROP_KIND_COUNT) - 1);
}
