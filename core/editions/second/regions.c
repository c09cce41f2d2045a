#include "core/editions/second/second.h"

#define IN_EVERY_PALETTE                                                                          \
    .land = RAMP({0, 0xE4D6A4, 1}, {0.02F, 0xE4D6A4, 0}, {1, 0xE4D6A4, 0}), .beach_below = 0.01F, \
    .height_shade = 0.3F, .mottle = 0.22F, .atmosphere = 0x6FA8FF, .hue_spread = 20,              \
    .table = &nine_biomes

static const palette_spec palettes[] = {
    {IN_EVERY_PALETTE},
    {.sea = RAMP({0, 0x68C8C4, 1}, {0.2F, 0x3094AC, 1}, {1, 0x1C5C88, 1}), IN_EVERY_PALETTE},
    {.sea = RAMP({0, 0x5888A8, 1}, {0.2F, 0x304C78, 1}, {1, 0x182444, 1}), IN_EVERY_PALETTE},
};

const preset second_regions = {
    .description = "Voronoi regions, each a plateau with its own biome.",
    .main_noise = {OCTAVES(24, 14, 0.5)},
    .amplitude = 0.045,
    EARTH_SIZED,
    .ocean = 0.45,
    .cloud_min = 0.8,
    .layers = {{LAYER(CELLS, 0.8), .noise = {OCTAVES(2, 1.5, 0.5)}, .count = 400, .spread = 0.7,
                .smoothing = 0.22, .shore = 0.08, .biomes = true},
               {LAYER(NOISE, 0.035), .main = true},
               {FINE(HILLS, 0.3, 0.2, 24)}},
    .climate = {EARTHS_SKY, .equator = 26, .pole = -10, .moisture = 0.5F,
                .noise = {.octaves = 14, .frequency = 12, .lacunarity = 2.7, .persistence = 0.6}},
    PALETTES(palettes),
};
