#include "core/editions/first/first.h"

#define IN_EVERY_PALETTE                                                                   \
    .land = RAMP({0, 0xF4E8C0, 1}, {0.015F, 0xE8DCAC, 1}, {0.035F, 0xE8DCAC, 0},           \
                 {0.55F, 0x6C6858, 0}, {0.9F, 0x6C6858, 1}, {1, 0x847C70, 1}),             \
    .beach_below = 0.025F, .peak_above = 0.8F, .table = &satellite_biomes, .mottle = 0.5F, \
    .ice = 0xE4ECF4, .atmosphere = 0x64B0FF

static const palette_spec palettes[] = {
    {.sea = RAMP({0, 0x8CE8DC, 1}, {0.04F, 0x3CC0CC, 1}, {0.14F, 0x1C88B8, 1}, {0.35F, 0x145894, 1},
                 {0.6F, 0x10407C, 1}, {1, 0x0C2C60, 1}),
     IN_EVERY_PALETTE},
    {.sea = RAMP({0, 0x98ECD0, 1}, {0.04F, 0x40C4B8, 1}, {0.14F, 0x1890A4, 1}, {0.35F, 0x106080, 1},
                 {0.6F, 0x0E486C, 1}, {1, 0x0A3054, 1}),
     IN_EVERY_PALETTE},
};

const preset first_ocean = {
    .description = "A warm world of water, with reefs, atolls and chains of volcanic islands.",
    .main_noise = {OCTAVES(24, 3, 0.62), .warp = 0.25},
    .amplitude = 0.018,
    .ocean = 0.94,
    .cloud_min = 0.36,
    .layers = {{LAYER(NOISE, 0.7), .main = true},
               {LAYER(NOISE, 0.3),
                .noise = {.fractal = PLANET_FRACTAL_RIDGED, OCTAVES(2, 1.6, 0.4), .warp = 0.3}},
               {LAYER(BRUSHES, 0.42), MASK(HEIGHT, -0.05, 0.16), .count = 240, .size = 13,
                .variety = 0.7, .brushes = BRUSH(VOLCANO) | BRUSH(MOUNTAIN) | BRUSH(CRATER),
                .children = 2, .falloff = 0.15}},
    .climate = {.equator = 29,
                .pole = -3,
                .lapse = 12,
                .temperature_noise = 7,
                .moisture = 0.4F,
                .moisture_noise = 0.7F,
                .grain = 0.1F,
                .noise = {.octaves = 16, .frequency = 9, .lacunarity = 2.7, .persistence = 0.8},
                .winds = true},
    PALETTES(palettes),
};
