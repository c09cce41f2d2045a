#include "core/editions/first/first.h"

#define IN_EVERY_PALETTE                                                                    \
    .beach_below = 0.02F, .peak_above = 0.45F, .height_shade = 0.5F, .table = &nine_biomes, \
    .mottle = 0.2F

const palette_spec first_sculpted_palettes[] = {
    {.sea = RAMP({0, 0x58C4CC, 1}, {0.12F, 0x2C8CBC, 1}, {0.5F, 0x1E5CA0, 1}, {1, 0x184482, 1}),
     .land =
         RAMP({0, 0xEBDDAE, 1}, {0.012F, 0xE2D09C, 1}, {0.03F, 0xE2D09C, 0}, {0.3F, 0x9A7250, 0},
              {0.48F, 0x9A7250, 1}, {0.68F, 0xB89C80, 1}, {0.8F, 0xF4F2F0, 1}, {1, 0xFFFFFF, 1}),
     .atmosphere = 0x6FB4FF,
     .hue_spread = 45,
     IN_EVERY_PALETTE},
    {.sea = RAMP({0, 0x6AD8BC, 1}, {0.12F, 0x28A0A4, 1}, {0.5F, 0x186C88, 1}, {1, 0x144C70, 1}),
     .land =
         RAMP({0, 0xEBDDAE, 1}, {0.012F, 0xE2D09C, 1}, {0.03F, 0xE2D09C, 0}, {0.3F, 0xA45E48, 0},
              {0.48F, 0xA45E48, 1}, {0.68F, 0xC8987C, 1}, {0.8F, 0xF4F2F0, 1}, {1, 0xFFFFFF, 1}),
     .atmosphere = 0x70D0E8,
     .hue_spread = 130,
     IN_EVERY_PALETTE},
    {.sea = RAMP({0, 0x7CB8EC, 1}, {0.12F, 0x4A78D0, 1}, {0.5F, 0x34489C, 1}, {1, 0x282E78, 1}),
     .land =
         RAMP({0, 0xEBDDAE, 1}, {0.012F, 0xE2D09C, 1}, {0.03F, 0xE2D09C, 0}, {0.3F, 0x766A84, 0},
              {0.48F, 0x766A84, 1}, {0.68F, 0xA49CB0, 1}, {0.8F, 0xF4F2F0, 1}, {1, 0xFFFFFF, 1}),
     .atmosphere = 0x9C9CFF,
     .hue_spread = 170,
     IN_EVERY_PALETTE},
};

const preset first_sculpted = {
    .description = "Stamped with brushes: mesas, peaks, volcanoes and canyons in a shallow sea.",
    .main_noise = {OCTAVES(24, 4, 0.5)},
    .amplitude = 0.085,
    .ocean = 0.45,
    .cloud_min = 0.62,
    .layers = {{LAYER(BRUSHES, 0.36), .blend = PLANET_BLEND_ALPHA, .offset = 0.05, .count = 24,
                .size = 80, .variety = 0.55, .brushes = BRUSH(MESA), .children = 3, .falloff = 0.5},
               {LAYER(BRUSHES, 0.62), MASK(HEIGHT, 0, 0.1), .count = 60, .size = 38, .variety = 0.6,
                .brushes = BRUSH(MOUNTAIN) | BRUSH(RIDGE) | BRUSH(VOLCANO), .children = 2,
                .falloff = 0.15},
               {LAYER(BRUSHES, 0.2), .count = 40, .size = 34, .variety = 0.6,
                .brushes = BRUSH(CANYON) | BRUSH(CRATER), .falloff = 0.15},
               {LAYER(NOISE, 0.12), .main = true}},
    .climate = {.equator = 26,
                .pole = -2,
                .lapse = 10,
                .temperature_noise = 26,
                .moisture = 0.52F,
                .moisture_noise = 1,
                .grain = 0.07F,
                .noise = {.octaves = 16, .frequency = 2, .lacunarity = 2.7, .persistence = 0.45}},
    PALETTES(first_sculpted_palettes),
};
