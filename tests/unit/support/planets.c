#include "tests/unit/support/planets.h"

#include <stdio.h>

/* Keeps a block reachable, so that the leak checker reports only the product's leaks. */
static void *keep(void *block) {
    static void *volatile kept[4096];
    static size_t count;
    REQUIRE(block && count < COUNT_OF(kept), "out of scratch memory");
    return kept[count++] = block;
}

void *scratch(size_t count, size_t size) {
    return keep(calloc(count, size));
}

planet_recipe seeded_recipe(planet_preset preset, int seed) {
    planet_recipe recipe = planet_recipe_default(preset);
    snprintf(recipe.seed, sizeof recipe.seed, "%d", seed);
    return recipe;
}

const planet_field *field_of(const planet_recipe *recipe) {
    planet_world *world;
    planet_field *field;
    REQUIRE_OK(planet_world_create(recipe, planet_isa_best(), NULL, &world));
    REQUIRE_OK(planet_field_create(world, recipe, &field));
    return keep(field);
}

const planet_field *seeded_field(planet_preset preset, int seed) {
    const planet_recipe recipe = seeded_recipe(preset, seed);
    return field_of(&recipe);
}

planet_sample sample_at(const planet_field *field, vec3 direction, double spacing) {
    planet_sample sample;
    direction = vec_unit(direction);
    REQUIRE(planet_sample_points(field, &direction, 1, spacing, NULL, &sample) == PLANET_OK,
            "cannot sample");
    return sample;
}

planet_sample *sample_everywhere(const planet_field *field, size_t count, double spacing) {
    vec3 *directions = scratch(count, sizeof *directions);
    planet_sample *samples = scratch(count, sizeof *samples);
    uint64_t state = 1;
    for (size_t i = 0; i < count; i++)
        directions[i] = random_direction(&state);
    REQUIRE_OK(planet_sample_points(field, directions, count, spacing, NULL, samples));
    return samples;
}

planet_mesh mesh_of(const planet_field *field, planet_grid grid, planet_water water,
                    unsigned streams) {
    const planet_mesh_spec spec = {
        grid,  planet_grid_spacing(&grid, planet_field_info(field).radius),
        water, streams,
        true,  {NAN, NAN, 20}};
    planet_mesh mesh;
    REQUIRE_OK(planet_mesh_create(field, &spec, NULL, &mesh));
    return mesh;
}
