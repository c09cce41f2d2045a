#include "core/world/world.h"

#include <stdlib.h>

#include "core/base/random.h"

planet_status planet_world_create(const planet_recipe *recipe, planet_isa isa,
                                  const planet_runner *runner, planet_world **out) {
    *out = NULL;
    if (!recipe_is_valid(recipe) || !planet_isa_available(isa))
        return PLANET_INVALID;
    planet_world *world = calloc(1, sizeof *world);
    if (!world)
        return PLANET_NO_MEMORY;
    world->preset = preset_for(recipe->preset);
    world->kernel = noise_kernel_for(isa);
    world->seed = seed_named(0, recipe->seed);
    climate_init(&world->climate, &world->preset->climate, recipe, world->seed, world->kernel);

    size_t layers = 0;
    while (layers < STACK_MAX && world->preset->layers[layers].type)
        layers++;
    const layer_context context = {recipe, seed_named(world->seed, "layers"), world->kernel,
                                   runner};
    planet_status status = stack_init(&world->stack, world->preset->layers, layers, &context);
    if (status == PLANET_OK)
        status = world_survey(world, recipe, runner);
    if (status == PLANET_OK)
        *out = world;
    else
        planet_world_free(world);
    return status;
}

size_t planet_world_bytes(const planet_world *world) {
    return sizeof *world + stack_bytes(&world->stack);
}

void planet_world_free(planet_world *world) {
    if (!world)
        return;
    stack_release(&world->stack);
    free(world);
}
