#include "core/editions/first/first.h"
#include "core/stages/layers/layers.h"
#include "core/stages/tectonics/plates_layer.h"
#include "core/stages/tint/tint.h"
#include "core/stages/waterways/waterways.h"
#include "core/stages/zonal/zonal.h"

const planet_layer first_layers[PLANET_LAYER_TYPE_COUNT] = {
    {LAYER(NOISE, 1), .noise = {OCTAVES(24, 2, 0.5)}},
    {LAYER(PLATES, 1), .noise = {OCTAVES(24, 5, 0.69), .warp = 0.1}},
    {LAYER(BRUSHES, 0.5), .count = 60, .size = 30, .variety = 0.6, .brushes = BRUSH(MOUNTAIN),
     .falloff = 0.25},
    {LAYER(CELLS, 0.6), .noise = {OCTAVES(2, 1.5, 0.5)}, .count = 200, .biomes = true},
    {LAYER(CRATERS, 0.4), .noise = {OCTAVES(24, 2, 0.5)}, .size = 25, .density = 0.6, .rays = 0.6},
    {LAYER(HEIGHTMAP, 1), .noise = {OCTAVES(20, 24, 0.5)}, .detail = 0.02},
    {LAYER(BANDS, 1), .noise = {OCTAVES(16, 5, 0.5)}, .count = 8, .swirl = 0.5, .detail = 0.6}};

const edition first_edition = {
    .presets =
        {
            [PLANET_PRESET_NOISE] = &first_noise,
            [PLANET_PRESET_CLASSIC] = &first_classic,
            [PLANET_PRESET_EARTH] = &first_earth,
            [PLANET_PRESET_BLANK] = &first_blank,
            [PLANET_PRESET_SCULPTED] = &first_sculpted,
            [PLANET_PRESET_REGIONS] = &first_regions,
            [PLANET_PRESET_TOY] = &first_toy,
            [PLANET_PRESET_MOON] = &first_moon,
            [PLANET_PRESET_DESERT] = &first_desert,
            [PLANET_PRESET_ICE] = &first_ice,
            [PLANET_PRESET_LAVA] = &first_lava,
            [PLANET_PRESET_OCEAN] = &first_ocean,
            [PLANET_PRESET_ASTEROID] = &first_asteroid,
            [PLANET_PRESET_GAS] = &first_gas,
        },
    .needled = true,
    .recipe = {FIRST_RECIPE, .ruggedness = 0.2},
    .layers = first_layers,
    .stroke = {FIRST_STROKE},
    .rock_slope = 20,
    .layer_types = {&noise_layer, &plates_layer, &brushes_layer, &cells_layer, &craters_layer,
                    &heightmap_layer, &bands_layer},
    .climate = &zonal_climate,
    .water = &carved_waterways,
    .surface = &tinted_surface,
    .strokes_reframe = true,
    .strokes_leave_water = true,
    .rough_sites = true,
    .costs = {{2 << 20, 1, 0}, {12 << 20, 1, 0}},
};
