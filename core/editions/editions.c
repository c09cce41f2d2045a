/* The list of editions, and what the public API says of them. */
#include "core/editions/editions.h"

#include "core/editions/first/first.h"
#include "core/editions/second/second.h"

const char *const planet_preset_names[PLANET_PRESET_COUNT + 1] = {
    [PLANET_PRESET_NOISE] = "noise",       [PLANET_PRESET_CLASSIC] = "classic",
    [PLANET_PRESET_EARTH] = "earth",       [PLANET_PRESET_BLANK] = "blank",
    [PLANET_PRESET_SCULPTED] = "sculpted", [PLANET_PRESET_REGIONS] = "regions",
    [PLANET_PRESET_TOY] = "toy",           [PLANET_PRESET_MOON] = "moon",
    [PLANET_PRESET_DESERT] = "desert",     [PLANET_PRESET_ICE] = "ice",
    [PLANET_PRESET_LAVA] = "lava",         [PLANET_PRESET_OCEAN] = "ocean",
    [PLANET_PRESET_ASTEROID] = "asteroid", [PLANET_PRESET_GAS] = "gas",
    [PLANET_PRESET_VENUS] = "venus",
};

const edition *edition_numbered(int number) {
    static const edition *const editions[PLANET_EDITION_LATEST] = {&first_edition, &second_edition};
    return editions[(number < 1 || number > PLANET_EDITION_LATEST ? PLANET_EDITION_LATEST
                                                                  : number) -
                    1];
}

static int edition_with(int number, planet_preset name) {
    while (!edition_numbered(number)->presets[name])
        number++;
    return number;
}

const preset *recipe_preset(const planet_recipe *recipe) {
    return edition_numbered(recipe->edition)->presets[recipe->preset];
}

const planet_layer *recipe_layer(const planet_recipe *recipe, size_t index) {
    size_t own;
    const planet_layer *layers =
        planet_edition_preset_layers(recipe->edition, recipe->preset, &own);
    if (index < own)
        return &layers[index];
    if (recipe->sketch && layers->type != PLANET_LAYER_PLATES && index == own++)
        return edition_numbered(recipe->edition)->sketched;
    return index - own < recipe->layer_count ? &recipe->layers[index - own] : NULL;
}

static bool is_opaque(const planet_image *image) {
    size_t count = image && image->channels == 2 ? (size_t)image->width * (size_t)image->height : 0;
    for (size_t i = 0; i < count; i++)
        if (image->samples[2 * i + 1] != UINT16_MAX)
            return false;
    return true;
}

static bool hides_all_below(const planet_layer *layer) {
    bool hides = layer->blend == PLANET_BLEND_ALPHA && layer->opacity == 1 && layer->rarity == 0 &&
                 layer->mask.by == PLANET_MASK_NONE &&
                 (layer->type == PLANET_LAYER_HEIGHTMAP || layer->type == PLANET_LAYER_PLATES);
    for (int face = 0; layer->type == PLANET_LAYER_HEIGHTMAP && face < PLANET_FACE_COUNT; face++)
        hides = hides && is_opaque(layer->images[face]);
    return hides;
}

size_t recipe_lowest_layer(const planet_recipe *recipe) {
    size_t lowest = 0;
    for (size_t i = 0; edition_numbered(recipe->edition)->buries_layers && recipe_layer(recipe, i);
         i++)
        lowest = hides_all_below(recipe_layer(recipe, i)) ? i : lowest;
    return lowest;
}

planet_recipe planet_edition_recipe(int number, planet_preset name) {
    number = edition_with(number, name);
    const edition *table = edition_numbered(number);
    const preset *from = table->presets[name];
    planet_recipe recipe = table->recipe;
    recipe.edition = number;
    recipe.preset = name;
    recipe.main_noise = from->main_noise;
    recipe.ocean = from->ocean;
    recipe.sunlight = from->climate.sunlight;
    recipe.pressure = from->climate.pressure;
    recipe.rivers = from->rivers;
    recipe.amplitude = table->amplitude ? NAN : from->amplitude;
    recipe.cloud_min = from->cloud_min > 0 ? from->cloud_min : recipe.cloud_min;
    return recipe;
}

planet_layer planet_edition_layer(int number, planet_layer_type type) {
    return edition_numbered(number)->layers[type];
}

double planet_edition_rock_slope(int number) {
    return edition_numbered(number)->rock_slope;
}

planet_stroke planet_edition_stroke(int number, planet_brush brush) {
    planet_stroke stroke = edition_numbered(number)->stroke;
    stroke.brush = brush;
    stroke.height = brush == PLANET_BRUSH_FLATTEN ? NAN : stroke.height;
    if (planet_stroke_is_way(&stroke)) {
        stroke.size = NAN;
        stroke.height = brush == PLANET_BRUSH_ROAD ? 0 : NAN;
    }
    return stroke;
}

const planet_layer *planet_edition_preset_layers(int number, planet_preset name, size_t *count) {
    const planet_layer *layers =
        edition_numbered(edition_with(number, name))->presets[name]->layers;
    for (*count = 0; *count < PRESET_LAYERS_MAX && layers[*count].opacity > 0;)
        ++*count;
    return layers;
}

const char *planet_edition_preset_description(int number, planet_preset name) {
    return edition_numbered(edition_with(number, name))->presets[name]->description;
}

planet_recipe planet_recipe_default(planet_preset name) {
    return planet_edition_recipe(1, name);
}

planet_layer planet_layer_default(planet_layer_type type) {
    return planet_edition_layer(1, type);
}

const planet_layer *planet_preset_layers(planet_preset name, size_t *count) {
    return planet_edition_preset_layers(1, name, count);
}

const char *planet_preset_description(planet_preset name) {
    return planet_edition_preset_description(1, name);
}

double planet_recipe_amplitude(const planet_recipe *recipe) {
    const edition *table = edition_numbered(recipe->edition);
    if (!isnan(recipe->amplitude))
        return recipe->amplitude;
    return table->amplitude ? table->amplitude(recipe_preset(recipe), recipe->radius)
                            : recipe_preset(recipe)->amplitude;
}

const planet_layer *planet_recipe_regions(const planet_recipe *recipe) {
    const planet_layer *found = NULL, *layer;
    for (size_t i = recipe_lowest_layer(recipe); (layer = recipe_layer(recipe, i)); i++)
        found = layer->type == PLANET_LAYER_CELLS ? layer : found;
    return found;
}
