#include "core/editions/first/first.h"

#define IN_EVERY_PALETTE                                                                 \
    .barren = PLANET_BIOME_DESERT, .mottle = 0.3F, .bleach = 0xF4E0B8, .snow = 0xF6F0E8, \
    .clouds = 0xF4E0C4

static const palette_spec palettes[] = {
    {.land = RAMP({0, 0xB07A44, 1}, {0.3F, 0xE2B674, 1}, {0.48F, 0xDCA862, 1}, {0.56F, 0xB87440, 1},
                  {0.66F, 0xCC9058, 1}, {0.76F, 0x9C5C38, 1}, {1, 0xC8A078, 1}),
     .stain = 0x6C4430,
     .atmosphere = 0xF0C090,
     IN_EVERY_PALETTE},
    {.land = RAMP({0, 0x7C4428, 1}, {0.3F, 0xC4743C, 1}, {0.48F, 0xCC8448, 1}, {0.56F, 0xA45430, 1},
                  {0.66F, 0xBC6C3C, 1}, {0.76F, 0x844430, 1}, {1, 0xB88460, 1}),
     .stain = 0x483430,
     .atmosphere = 0xF0A478,
     IN_EVERY_PALETTE},
    {.land = RAMP({0, 0xA89468, 1}, {0.3F, 0xEAD8A8, 1}, {0.48F, 0xE0C890, 1}, {0.56F, 0xB8986C, 1},
                  {0.66F, 0xD0B484, 1}, {0.76F, 0x947454, 1}, {1, 0xC4AC8C, 1}),
     .stain = 0x70584C,
     .atmosphere = 0xD8D0C0,
     IN_EVERY_PALETTE},
};

const preset first_desert = {
    .description = "Dry and windswept: terraced uplands, canyons, dune seas and thin polar frost.",
    .main_noise = {OCTAVES(24, 1.7, 0.56), .warp = 0.3},
    .amplitude = 0.045,
    .cloud_min = 1,
    .layers = {{LAYER(NOISE, 1.2), .main = true, .terraces = 7},
               {LAYER(BRUSHES, 0.05), MASK(HEIGHT, 0.02, -0.08), .count = 900, .size = 19,
                .variety = 0.4, .brushes = BRUSH(DUNE), .falloff = 0.3},
               {LAYER(BRUSHES, 0.4), .shade = 1.3, MASK(HEIGHT, -0.08, 0.08), .count = 30,
                .size = 48, .variety = 0.6, .brushes = BRUSH(CANYON), .children = 2,
                .falloff = 0.15},
               {LAYER(BRUSHES, 0.3), .shade = -1.2, .count = 70, .size = 17, .variety = 0.7,
                .brushes = BRUSH(MESA) | BRUSH(MOUNTAIN) | BRUSH(CRATER), .children = 2,
                .falloff = 0.15}},
    .climate = {.equator = 44,
                .pole = -9,
                .lapse = 12,
                .temperature_noise = 12,
                .moisture = 0.05F,
                .moisture_noise = 0.1F,
                .grain = 0.15F,
                .noise = {.octaves = 16, .frequency = 4, .lacunarity = 2.7, .persistence = 0.75}},
    PALETTES(palettes),
};
