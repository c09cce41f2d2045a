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

TEST(a_spacing_or_direction_that_is_no_number_is_refused) {
    const planet_field *field = seeded_field(PLANET_PRESET_OCEAN, 1);
    const vec3 directions[] = {{1, 0, 0}, {NAN, 0, 0}, {0, INFINITY, 0}, {0, 0, 0}};
    planet_sample sample;
    planet_mesh mesh;
    planet_cell *cells;
    planet_site site;
    size_t count;
    uint8_t pixels[8 * 8 * 4];
    const planet_status statuses[] = {
        planet_sample_points(field, directions, 1, NAN, NULL, &sample),
        planet_sample_points(field, &directions[1], 1, 0, NULL, &sample),
        planet_sample_points(field, &directions[2], 1, 0, NULL, &sample),
        planet_sample_points(field, &directions[3], 1, 0, NULL, &sample),
        planet_mesh_create(field, &(planet_mesh_spec){.grid.resolution = 1, .spacing = NAN}, NULL,
                           &mesh),
        planet_mesh_paint_sea(field, NAN, &(planet_mesh){0}),
        planet_map_render(field, &(planet_map_spec){.width = 2, .spacing = NAN}, 0, 1,
                          (void *[PLANET_MAP_COUNT]){pixels}),
        planet_preview_render(field, &(planet_preview_spec){.width = 8, .zoom = 1, .spacing = NAN},
                              NULL, pixels),
        planet_cells_create(field, PLANET_LATTICE_HEX, 12, NAN, NULL, &cells, &count),
        planet_sites_find(field, 1, NAN, NULL, &site, &count)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        REQUIRE(statuses[i] == PLANET_INVALID, "call %zu gave %s", i,
                planet_status_text(statuses[i]));
}
