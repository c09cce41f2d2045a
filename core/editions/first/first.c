#include "core/editions/first/first.h"
#include "core/stages/layers/layers.h"
#include "core/stages/tectonics/plates_layer.h"
#include "core/stages/tint/tint.h"
#include "core/stages/waterways/waterways.h"
#include "core/stages/zonal/zonal.h"

static const planet_layer layers[PLANET_LAYER_TYPE_COUNT] = {FIRST_LAYERS};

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
    .layers = layers,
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
    .costs = {{2 << 20, 1, 0, 20000, 30000}, {12 << 20, 1, 0, 60000, 110000}},
};
