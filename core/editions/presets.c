

#include "core/editions/preset.h"

const char *const planet_preset_names[PLANET_PRESET_COUNT + 1] = {
    [PLANET_PRESET_NOISE] = "noise",       [PLANET_PRESET_CLASSIC] = "classic",
    [PLANET_PRESET_EARTH] = "earth",       [PLANET_PRESET_BLANK] = "blank",
    [PLANET_PRESET_SCULPTED] = "sculpted", [PLANET_PRESET_REGIONS] = "regions",
    [PLANET_PRESET_TOY] = "toy",           [PLANET_PRESET_MOON] = "moon",
    [PLANET_PRESET_DESERT] = "desert",     [PLANET_PRESET_ICE] = "ice",
    [PLANET_PRESET_LAVA] = "lava",         [PLANET_PRESET_OCEAN] = "ocean",
    [PLANET_PRESET_ASTEROID] = "asteroid", [PLANET_PRESET_GAS] = "gas",
};

const preset *preset_for(planet_preset name) {
    static const preset *const presets[PLANET_PRESET_COUNT] = {
        [PLANET_PRESET_NOISE] = &preset_noise,       [PLANET_PRESET_CLASSIC] = &preset_classic,
        [PLANET_PRESET_EARTH] = &preset_earth,       [PLANET_PRESET_BLANK] = &preset_blank,
        [PLANET_PRESET_SCULPTED] = &preset_sculpted, [PLANET_PRESET_REGIONS] = &preset_regions,
        [PLANET_PRESET_TOY] = &preset_toy,           [PLANET_PRESET_MOON] = &preset_moon,
        [PLANET_PRESET_DESERT] = &preset_desert,     [PLANET_PRESET_ICE] = &preset_ice,
        [PLANET_PRESET_LAVA] = &preset_lava,         [PLANET_PRESET_OCEAN] = &preset_ocean,
        [PLANET_PRESET_ASTEROID] = &preset_asteroid, [PLANET_PRESET_GAS] = &preset_gas,
    };
    return presets[name];
}

const planet_layer *planet_preset_layers(planet_preset name, size_t *count) {
    const planet_layer *layers = preset_for(name)->layers;
    for (*count = 0; *count < PRESET_LAYERS_MAX && layers[*count].opacity > 0;)
        ++*count;
    return layers;
}

const planet_layer *planet_recipe_regions(const planet_recipe *recipe) {
    size_t own;
    const planet_layer *layers = planet_preset_layers(recipe->preset, &own);
    for (size_t i = own + recipe->layer_count; i-- > 0;) {
        const planet_layer *layer = i < own ? &layers[i] : &recipe->layers[i - own];
        if (layer->type == PLANET_LAYER_CELLS)
            return layer;
    }
    return NULL;
}

const char *planet_preset_description(planet_preset name) {
    return preset_for(name)->description;
}

planet_recipe planet_recipe_default(planet_preset name) {
    const preset *from = preset_for(name);
    return (planet_recipe){.seed = "0",
                           .preset = name,
                           .edition = 1,
                           .main_noise = from->main_noise,
                           .ocean = from->ocean,
                           .sea_level = NAN,
                           .tilt = EARTH_TILT,
                           .rivers = from->rivers,
                           .plates = 20,
                           .continents = 4,
                           .mountains = 1,
                           .ruggedness = 0.2,
                           .radius = 1,
                           .amplitude = from->amplitude,
                           .cloud_min = from->cloud_min > 0 ? from->cloud_min : 0.28,
                           .cloud_max = 1,
                           .cloud_speed = 1};
}

planet_layer planet_layer_default(planet_layer_type type) {
    static const planet_layer defaults[PLANET_LAYER_TYPE_COUNT] = {
        {LAYER(NOISE, 1), .noise = {OCTAVES(24, 2, 0.5)}},
        {LAYER(PLATES, 1), .noise = {OCTAVES(24, 5, 0.69), .warp = 0.1}},
        {LAYER(BRUSHES, 0.5), .count = 60, .size = 30, .variety = 0.6, .brushes = BRUSH(MOUNTAIN),
         .falloff = 0.25},
        {LAYER(CELLS, 0.6), .noise = {OCTAVES(2, 1.5, 0.5)}, .count = 200, .biomes = true},
        {LAYER(CRATERS, 0.4), .noise = {OCTAVES(24, 2, 0.5)}, .size = 25, .density = 0.6,
         .rays = 0.6},
        {LAYER(HEIGHTMAP, 1), .noise = {OCTAVES(20, 24, 0.5)}, .detail = 0.02},
        {LAYER(BANDS, 1), .noise = {OCTAVES(16, 5, 0.5)}, .count = 8, .swirl = 0.5, .detail = 0.6}};
    return defaults[type];
}
