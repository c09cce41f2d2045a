#include "core/editions/first/first.h"

static const palette_spec palettes[] = {
    {.land = RAMP({0, 0x5C5854, 1}, {1, 0x8C8680, 1}), .mottle = 0.6F, .bleach = 0xC4C0B8},
    {.land = RAMP({0, 0x6C5A4A, 1}, {1, 0xA08A70, 1}), .mottle = 0.6F, .bleach = 0xD0C0A8},
    {.land = RAMP({0, 0x4C4C52, 1}, {1, 0x78787E, 1}), .mottle = 0.6F, .bleach = 0xB0B4BC},
    {.land = RAMP({0, 0x6C5044, 1}, {1, 0x987464, 1}), .mottle = 0.6F, .bleach = 0xC8B0A0},
};

const preset first_asteroid = {
    .description = "A battered lump of rock, far from round.",
    .main_noise = {OCTAVES(24, 0.75, 0.24), .warp = 0.15},
    .amplitude = 0.42,
    .cloud_min = 1,
    .layers = {{LAYER(NOISE, 1.5), .main = true},
               {LAYER(NOISE, 0.1), .noise = {.noise = PLANET_NOISE_CELLULAR, OCTAVES(1, 1.6, 0.5)}},
               {LAYER(CRATERS, 0.3), .noise = {OCTAVES(24, 2, 0.5)}, .size = 44, .density = 0.85,
                .rays = 0.3},
               {LAYER(NOISE, 0.018), .noise = {OCTAVES(20, 10, 0.52)}}},
    .climate = {.equator = -70,
                .pole = -120,
                .grain = 0.15F,
                .noise = {.octaves = 16, .frequency = 3, .lacunarity = 2.7, .persistence = 0.75}},
    PALETTES(palettes),
};
