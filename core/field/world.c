#include "core/field/world.h"

#include <stdlib.h>

#include "core/field/digest.h"
#include "core/field/validate.h"
#include "core/foundations/base/random.h"
#include "core/foundations/base/run.h"

/* Of the fine layers' bounds, since their octaves are never all at their extremes at once. */
#define FINE_REACH_USED 0.6F

static climate_spec seeded_climate(const preset *body, uint64_t seed) {
    climate_spec spec = body->climate;
    uint64_t random = seed_named(seed, "spread");
    float warmer = body->warmth_spread * (float)random_between(&random, -1, 1);
    spec.equator += warmer;
    spec.pole += warmer;
    spec.moisture += body->moisture_spread * (float)random_between(&random, -1, 1);
    return spec;
}

static planet_status build_climate(planet_world *world, const climate_spec *spec,
                                   const stage_context *context) {
    const climate_stage *stage = world->edition->climate;
    world->climate = (climate){stage, calloc(1, stage->state_bytes)};
    world->stage_bytes += stage->state_bytes;
    world->warmer = (float)context->recipe->temperature;
    world->wetter = (float)context->recipe->moisture;
    return world->climate.state ? stage->build(world->climate.state, spec, &world->ground, context,
                                               &world->stage_bytes)
                                : PLANET_NO_MEMORY;
}

static planet_status build_water(planet_world *world, const stage_context *context) {
    const water_stage *stage = world->edition->water;
    if (!(world->name = malloc(sizeof *world->name)))
        return PLANET_NO_MEMORY;
    atomic_init(&world->name->references, 1);
    world->water = calloc(1, stage->state_bytes);
    world->stage_bytes += stage->state_bytes;
    return world->water ? stage->build(world->water, &world->ground, &world->climate, context,
                                       &world->stage_bytes)
                        : PLANET_NO_MEMORY;
}

/* The sea comes up to a coast that the user drew, unless the recipe asks for another. */
static planet_status survey_ground(planet_world *world, const planet_recipe *recipe,
                                   float water_kept, const planet_runner *runner) {
    planet_recipe sea = *recipe;
    double shore = stack_shore(&world->ground.stack);
    if (!isnan(shore) && recipe->ocean > 0 && recipe->ocean == world->preset->ocean) {
        sea.ocean = NAN;
        sea.sea_level = shore;
    }
    return ground_survey(&world->ground, &sea, water_kept, runner);
}

typedef struct build_job {
    planet_world *world;
    const planet_recipe *recipe;
    const planet_runner *runner;
} build_job;

/* One task, so that the stages' serial steps can ask run_is_cancelled. */
static planet_status build(void *data, size_t index) {
    (void)index;
    const build_job *job = data;
    planet_world *world = job->world;
    const planet_recipe *recipe = job->recipe;
    const planet_runner *runner = job->runner;
    stage_context context = {.recipe = recipe,
                             .sea_is_presets = recipe->ocean == world->preset->ocean,
                             .seed = seed_named(world->seed, "layers"),
                             .kernel = world->kernel,
                             .runner = runner};
    planet_status status = PLANET_OK;
    const planet_layer *layer;
    for (size_t i = recipe_lowest_layer(recipe);
         status == PLANET_OK && (layer = recipe_layer(recipe, i)); i++)
        status = run_is_cancelled()
                     ? PLANET_CANCELLED
                     : stack_push(&world->ground.stack, layer,
                                  world->edition->layer_types[layer->type], &context);
    context.seed = seed_named(world->seed, "climate");
    const climate_spec air = seeded_climate(world->preset, context.seed);
    const climate_seasons *seasons = world->edition->climate->seasons;
    if (status == PLANET_OK)
        status =
            survey_ground(world, recipe, seasons ? seasons->water_kept(&air, recipe) : 1, runner);
    if (status == PLANET_OK)
        status = build_climate(world, &air, &context);
    context.seed = seed_named(world->seed, "rivers");
    if (status == PLANET_OK && recipe->rivers &&
        (world->ground.has_sea || !world->edition->water->needs_sea))
        status = build_water(world, &context);
    if (status == PLANET_OK)
        world->fine_reach =
            FINE_REACH_USED * (float)stack_fine_bounds(&world->ground.stack, 0).high;
    world->highest = world->ground.highest;
    world->ceiling = world->ground.ceiling;
    if (status == PLANET_OK && world->water && world->edition->water->raise)
        world->edition->water->raise(world->water, &world->highest, &world->ceiling);
    return status;
}

bool world_is_from(const planet_world *world, const planet_recipe *recipe) {
    if (!recipe_is_valid(recipe))
        return false;
    bool with_samples = recipe_has_samples(recipe);
    return world_digest(recipe, with_samples) == world->digests[with_samples];
}

planet_status planet_world_create(const planet_recipe *recipe, planet_isa isa,
                                  const planet_runner *runner, planet_world **out) {
    *out = NULL;
    if (!recipe_is_valid(recipe) || !strokes_are_valid(recipe) || !recipe_has_samples(recipe) ||
        !planet_isa_available(isa))
        return PLANET_INVALID;
    planet_world *world = calloc(1, sizeof *world);
    if (!world)
        return PLANET_NO_MEMORY;
    world->edition = edition_numbered(recipe->edition);
    world->preset = recipe_preset(recipe);
    const noise_kernel *kernel = noise_kernel_for(isa);
    world->own_kernel = *(world->edition->needled ? kernel->needled : kernel);
    world->kernel = &world->own_kernel;
    world->digests[false] = world_digest(recipe, false);
    world->digests[true] = world_digest(recipe, true);
    world->seed = seed_named(0, recipe->seed);
    planet_status status = planet_run(runner, 1, build, &(build_job){world, recipe, runner});
    world->own_kernel = *kernel;
    if (status == PLANET_OK)
        *out = world;
    else
        planet_world_free(world);
    return status;
}

static size_t layer_peak_bytes(const planet_layer *layer) {
    size_t bytes = layer->type == PLANET_LAYER_PLATES      ? 7 << 20
                   : layer->type == PLANET_LAYER_HEIGHTMAP ? 5 << 20
                                                           : 1 << 14,
           count = (size_t)layer->count * (size_t)(1 + layer->children);
    for (int i = 0; i < PLANET_FACE_COUNT && layer->images[i]; i++)
        bytes += 5 * (size_t)layer->images[i]->width * (size_t)layer->images[i]->height *
                 (size_t)layer->images[i]->channels;
    return bytes + 330 * count + (layer->type == PLANET_LAYER_BRUSHES ? 1 << 19 : 0);
}

size_t planet_world_peak_bytes(const planet_recipe *recipe) {
    size_t bytes = edition_numbered(recipe->edition)->costs[recipe->rivers].peak_bytes;
    for (size_t i = 0; recipe_layer(recipe, i); i++)
        bytes += layer_peak_bytes(recipe_layer(recipe, i));
    return bytes;
}

size_t planet_world_bytes(const planet_world *world) {
    return sizeof *world + world->ground.stack.bytes + world->stage_bytes;
}

void world_name_release(world_name *name) {
    if (name && atomic_fetch_sub(&name->references, 1) == 1)
        free(name);
}

void planet_world_free(planet_world *world) {
    if (!world)
        return;
    stack_release(&world->ground.stack);
    if (world->climate.state)
        world->climate.stage->release(world->climate.state);
    free(world->climate.state);
    if (world->water)
        world->edition->water->release(world->water);
    free(world->water);
    world_name_release(world->name);
    free(world);
}
