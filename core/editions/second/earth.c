#include "core/editions/second/second.h"

static const palette_spec palettes[] = {
    {.sea = RAMP({0, 0x388A9E, 1}, {0.006F, 0x27688E, 1}, {0.03F, 0x1E5484, 1}, {0.2F, 0x173E70, 1},
                 {0.6F, 0x132F5E, 1}, {1, 0x0E2450, 1}),
     .land = RAMP({0, 0xD6C8A0, 0.8F}, {0.00004F, 0xD6C8A0, 0.7F}, {0.0001F, 0xD6C8A0, 0},
                  {1, 0xD6C8A0, 0}),
     .beach_below = 0.00006F,
     .table = &satellite_biomes,
     .mottle = 0.55F,
     .crest_shade = 0.2F,
     .fresh_water = 0x1F4A6C,
     .dry_rock = 0x97785A,
     .wet_rock = 0x726A60,
     .snow = 0xF2F5F9,
     .ice = 0xE4ECF4,
     .atmosphere = 0x6FA8FF,
     .lifelike = true},
};

const preset second_earth = {
    .description =
        "Plates, mountain ranges, rivers, lakes and climate, coloured as a satellite sees them.",
    .main_noise = {OCTAVES(24, 5, 0.69), .warp = 0.1},
    .amplitude = 0.014,
    EARTH_SIZED,
    .ocean = 0.71,
    .rivers = true,
    .layers = {{LAYER(PLATES, 1), .main = true}},
    .climate = {EARTHS_SKY, .temperature_noise = 2.5F, .moisture_noise = 0.55F,
                .noise = {.octaves = 4, .frequency = 9, .lacunarity = 2.7, .persistence = 0.8},
                .winds = true},
    PALETTES(palettes),
};
