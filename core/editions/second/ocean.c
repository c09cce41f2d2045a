#include "core/editions/second/second.h"

#define SEA(reef, lagoon, shelf, slope, deep, sand)                                              \
    {                                                                                            \
        .sea = RAMP({0, reef, 1}, {0.03F, lagoon, 1}, {0.12F, shelf, 1}, {0.35F, slope, 1},      \
                    {1, deep, 1}),                                                               \
        .land = RAMP({0, sand, 0.9F}, {0.0003F, sand, 0.8F}, {0.0008F, sand, 0}, {1, sand, 0}),  \
        .beach_below = 0.0005F, .table = &satellite_biomes, .mottle = 0.5F, .crest_shade = 0.2F, \
        .fresh_water = 0x2A7890, .dry_rock = 0x7C6454, .wet_rock = 0x5C5650, .snow = 0xF2F5F9,   \
        .ice = 0xE4ECF4, .atmosphere = 0x64B0FF, .lifelike = true                                \
    }

static const palette_spec palettes[] = {
    SEA(0x8CE8DC, 0x3CC0CC, 0x1C88B8, 0x145894, 0x0C2C60, 0xF4E8C0),
    SEA(0x98ECD0, 0x40C4B8, 0x1890A4, 0x106080, 0x0A3054, 0xF0E0B0),
    SEA(0x90E0F0, 0x38A8E0, 0x1864C0, 0x103C94, 0x081C58, 0xFAF4E4),
    SEA(0x88D8B0, 0x38A890, 0x1C7878, 0x14545C, 0x0C3040, 0xD8C898),
    SEA(0x68B0C0, 0x34809C, 0x205478, 0x18385C, 0x101E3C, 0x58524E),
};

const preset second_ocean = {
    .description =
        "A world of water, with reefs, atolls and chains of volcanic islands cut by valleys.",
    .main_noise = {OCTAVES(24, 3, 0.54), .warp = 0.25},
    .amplitude = 0.007, /* more makes the sides of the valleys too steep to walk */
    EARTH_SIZED,
    .ocean = 0.94,
    .cloud_min = 0.36,
    .rivers = true,
    .layers = {{LAYER(NOISE, 0.6), .main = true, .spread = 0.6},
               /* Islands gather on one side, or along ridges. */
               {LAYER(NOISE, 0.35), .noise = {OCTAVES(2, 0.7, 0.4)}, .rarity = 0.55, .spread = 0.5},
               {LAYER(NOISE, 0.4),
                .noise = {.fractal = PLANET_FRACTAL_RIDGED, OCTAVES(2, 1.6, 0.4), .warp = 0.3},
                .rarity = 0.25, .spread = 0.8},
               {LAYER(BRUSHES, 0.45), MASK(HEIGHT, -0.05, 0.16), .count = 400, .size = 13,
                .variety = 0.7, .brushes = BRUSH(VOLCANO) | BRUSH(MOUNTAIN) | BRUSH(CRATER),
                .children = 2, .falloff = 0.15, .spread = 0.7},
               {FINE(HILLS, 0.2, 0.4, 24)},
               {FINE(HILLS, 0.4, 0.4, 24), MASK(HEIGHT, 0.25, 0.6), .spread = 0.3}},
    .climate = {EARTHS_SKY, .equator = 4, .pole = 12, .temperature_noise = 3, .moisture = 0.1F,
                .moisture_noise = 0.9F,
                .noise = {.octaves = 4, .frequency = 9, .lacunarity = 2.7, .persistence = 0.8},
                .winds = true},
    .warmth_spread = 7,
    .moisture_spread = 0.3F,
    PALETTES(palettes),
};
