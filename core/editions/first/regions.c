#include "core/editions/first/first.h"

static const palette_spec palettes[] = {
    {.land = RAMP({0, 0xE4D6A4, 1}, {0.02F, 0xE4D6A4, 0}, {1, 0xE4D6A4, 0}),
     .beach_below = 0.01F,
     .height_shade = 0.3F,
     .table = &nine_biomes,
     .mottle = 0.22F,
     .atmosphere = 0x6FA8FF},
};

const preset first_regions = {
    .description = "Voronoi regions, each a plateau with its own biome.",
    .main_noise = {OCTAVES(24, 14, 0.5)},
    .amplitude = 0.06,
    .ocean = 0.45,
    .cloud_min = 0.8,
    .layers = {{LAYER(CELLS, 0.8), .noise = {OCTAVES(2, 1.5, 0.5)}, .count = 260, .smoothing = 0.12,
                .shore = 0.08, .biomes = true},
               {LAYER(NOISE, 0.035), .main = true}},
    .climate = {.equator = 26,
                .pole = -10,
                .moisture = 0.5F,
                .noise = {.octaves = 14, .frequency = 12, .lacunarity = 2.7, .persistence = 0.6}},
    PALETTES(palettes),
};
