#include "core/editions/first/first.h"

#define IN_EVERY_PALETTE                                                   \
    .sea_floor = RAMP({0, 0x4A2418, 1}, {1, 0x1C1210, 1}), .mottle = 0.8F, \
    .fresh_water = 0xFF8A1C, .lava_skin = 0x2C0E0A, .atmosphere = 0xC04818, .clouds = 0x5A504C

static const palette_spec palettes[] = {
    {.sea = RAMP({0, 0xFFD858, 1}, {0.04F, 0xFF9C1C, 1}, {0.25F, 0xF8580C, 1}, {1, 0xD8300A, 1}),
     .land = RAMP({0, 0x8C2408, 1}, {0.012F, 0x4A1C12, 1}, {0.05F, 0x2A201E, 1},
                  {0.4F, 0x3C3432, 1}, {1, 0x6C625C, 1}),
     IN_EVERY_PALETTE},
    {.sea = RAMP({0, 0xFFB038, 1}, {0.04F, 0xFF6C14, 1}, {0.25F, 0xE8340A, 1}, {1, 0xB81C0C, 1}),
     .land = RAMP({0, 0x8C2408, 1}, {0.012F, 0x4A1C12, 1}, {0.05F, 0x2A201E, 1},
                  {0.4F, 0x40302A, 1}, {1, 0x7C5C44, 1}),
     IN_EVERY_PALETTE},
};

const preset first_lava = {
    .description = "Black rock and volcanoes, in glowing seas and rivers of lava.",
    .main_noise = {OCTAVES(24, 1.7, 0.5), .warp = 0.35},
    .amplitude = 0.05,
    .ocean = 0.28,
    .cloud_min = 0.6,
    .rivers = true,
    .layers = {{LAYER(NOISE, 0.75), .main = true},
               {LAYER(NOISE, 0.25), .offset = 0.1, MASK(HEIGHT, -0.05, 0.2),
                .noise = {.fractal = PLANET_FRACTAL_RIDGED, OCTAVES(22, 8, 0.5)}},
               {LAYER(BRUSHES, 0.7), .count = 45, .size = 26, .variety = 0.7,
                .brushes = BRUSH(VOLCANO), .falloff = 0.15}},
    .climate = {.equator = 135,
                .pole = 95,
                .lapse = 30,
                .moisture = 0.6F,
                .moisture_noise = 0.8F,
                .grain = 0.05F,
                .noise = {.octaves = 16, .frequency = 9, .lacunarity = 2.7, .persistence = 0.62}},
    PALETTES(palettes),
};
