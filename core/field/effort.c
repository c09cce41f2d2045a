/* How long a recipe's world and samples take, in samples of edition 1's earth. The figures were
 * measured, and are good to a factor of two or so. */
#include "core/editions/editions.h"
#include "core/foundations/noise/fractal.h"

/* Radians: about that at which a world's stages read its layers. */
#define WORLD_SPACING 0.01

/* What an edition's own effort allows for the layers. */
#define USUAL_LAYERS 0.8

static double octaves_at(int most, double frequency, double lacunarity, double spacing) {
    int count = 0;
    for (; count < most && detail_kept(frequency, spacing) > 0; count++)
        frequency *= lacunarity;
    return count;
}

static double layer_effort(const planet_recipe *recipe, const planet_layer *layer, double spacing) {
    const planet_noise_spec *noise = layer->main ? &recipe->main_noise : &layer->noise;
    int most = min_i(noise->octaves, recipe->main_noise.octaves);
    double octaves = (noise->noise == PLANET_NOISE_CELLULAR ? 0.05 : 0.016) *
                     octaves_at(most, noise->frequency, noise->lacunarity, spacing);
    /* Craters and fine patterns halve from their size, in degrees. */
    double halvings = octaves_at(most, 40 / max_d(layer->size, 1e-9), 2, spacing);
    switch (layer->type) {
    case PLANET_LAYER_NOISE:
        return 0.05 + (layer->erosion > 0 ? 3.5 : 1) * octaves;
    case PLANET_LAYER_BRUSHES:
        return 0.1 + 0.25 * planet_layer_coverage(layer);
    case PLANET_LAYER_CRATERS:
        return 0.34 * halvings;
    case PLANET_LAYER_BANDS:
        return 0.2 + 0.04 * layer->count + octaves;
    case PLANET_LAYER_FINE:
        return halvings * (layer->pattern == PLANET_PATTERN_CRATERS    ? 0.3
                           : layer->pattern == PLANET_PATTERN_BOULDERS ? 0.15
                                                                       : 0.04);
    case PLANET_LAYER_CELLS:
        return 0.35;
    default:
        return 0.35 + octaves;
    }
}

static double stack_effort(const planet_recipe *recipe, double spacing) {
    double effort = 0;
    for (size_t i = 0; recipe_layer(recipe, i); i++)
        effort += layer_effort(recipe, recipe_layer(recipe, i), spacing);
    return effort;
}

static const struct stage_costs *costs_of(const planet_recipe *recipe) {
    return &edition_numbered(recipe->edition)->costs[recipe->rivers];
}

double planet_recipe_effort_at(const planet_recipe *recipe, double spacing) {
    return costs_of(recipe)->effort + (double)recipe->stroke_count / 1000 +
           max_d(stack_effort(recipe, spacing / recipe->radius) - USUAL_LAYERS, 0);
}

double planet_recipe_effort(const planet_recipe *recipe) {
    return planet_recipe_effort_at(recipe, WORLD_SPACING * recipe->radius);
}

static double preparing_effort(const planet_layer *layer) {
    double pixels = 0;
    for (int i = 0; i < PLANET_FACE_COUNT && layer->images[i]; i++)
        pixels += (double)layer->images[i]->width * layer->images[i]->height;
    return (layer->type == PLANET_LAYER_PLATES || layer->type == PLANET_LAYER_HEIGHTMAP ? 120000
                                                                                        : 2000) +
           0.1 * pixels + 10.0 * layer->count * (1 + layer->children);
}

double planet_world_effort(const planet_recipe *recipe) {
    double effort = costs_of(recipe)->build_effort +
                    costs_of(recipe)->build_samples * stack_effort(recipe, WORLD_SPACING);
    for (size_t i = 0; recipe_layer(recipe, i); i++)
        effort += preparing_effort(recipe_layer(recipe, i));
    return effort;
}

planet_lone_cost planet_recipe_lone_cost(const planet_recipe *recipe) {
    const water_stage *water = edition_numbered(recipe->edition)->water;
    if (!recipe->rivers)
        return (planet_lone_cost){0};
    /* Part of its time goes in reading the layers round it. */
    double slower = max_d(1, stack_effort(recipe, WORLD_SPACING / 100) / 3);
    return (planet_lone_cost){water->cheap_spacing * recipe->radius,
                              slower * costs_of(recipe)->lone_effort, water->workspace_bytes};
}
