/* What a program that links the library can get wrong. */
#include "tests/unit/support/planets.h"

TEST(a_field_refuses_another_recipes_world) {
    uint16_t samples[] = {0, 65535}, others[] = {9, 65535};
    planet_layer layers[3];
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        layers[i] = planet_layer_default(PLANET_LAYER_HEIGHTMAP);
        layers[i].images[0] =
            memcpy(scratch(1, sizeof(planet_image)),
                   &(planet_image){2, 1, 1, i == 1 ? others : samples}, sizeof(planet_image));
    }
    layers[2].weight = 0.5;
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_NOISE, 1), changed[9];
    recipe.layers = layers;
    recipe.layer_count = 1;
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        changed[i] = recipe;
    changed[0].seed[0] = '2';
    changed[1].preset = PLANET_PRESET_BLANK;
    changed[2].edition = 2;
    changed[3].ocean = 0.5;
    changed[4].main_noise.warp = 1;
    changed[5].tilt = 0;
    changed[6].layer_count = 0;
    changed[7].layers = &layers[1];
    changed[8].layers = &layers[2];
    planet_world *world;
    planet_field *field;
    REQUIRE_OK(planet_world_create(&recipe, planet_isa_best(), NULL, &world));
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        REQUIRE(planet_field_create(world, &changed[i], &field) == PLANET_INVALID, "change %zu", i);
        ck_assert_ptr_null(field);
    }
    recipe.radius = 100;
    recipe.cloud_speed = 3;
    recipe.temperature = -0.0;
    REQUIRE_OK(planet_field_create(world, &recipe, &field));
    planet_field_free(field);
    planet_world_free(world);
}
