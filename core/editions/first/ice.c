#include "core/editions/first/first.h"

#define IN_EVERY_PALETTE .barren = PLANET_BIOME_ICE_CAP, .mottle = 0.14F, .atmosphere = 0xA8D4FF

static const palette_spec palettes[] = {
    {.land = RAMP({0, 0x78AACC, 1}, {0.35F, 0xB4D4E8, 1}, {0.55F, 0xDCEAF4, 1}, {1, 0xFFFFFF, 1}),
     .stain = 0x2C6C9C,
     IN_EVERY_PALETTE},
    {.land = RAMP({0, 0xB0A898, 1}, {0.35F, 0xD4D8D8, 1}, {0.55F, 0xE8ECEE, 1}, {1, 0xFFFFFF, 1}),
     .stain = 0x9C5C38,
     IN_EVERY_PALETTE},
    {.land = RAMP({0, 0x70B4BC, 1}, {0.35F, 0xB0DCE0, 1}, {0.55F, 0xDEF0F2, 1}, {1, 0xFFFFFF, 1}),
     .stain = 0x247C88,
     IN_EVERY_PALETTE},
};

const preset first_ice = {
    .description = "A frozen shell, crossed by stained cracks and pressure ridges.",
    .main_noise = {OCTAVES(24, 1.8, 0.55), .warp = 0.3},
    .amplitude = 0.028,
    .cloud_min = 1,
    .layers = {{LAYER(NOISE, 0.8), .main = true},
               {LAYER(NOISE, 0.4), .offset = 0.15, MASK(HEIGHT, 0.03, 0.25),
                .noise = {.fractal = PLANET_FRACTAL_RIDGED, OCTAVES(22, 9, 0.5)}},
               {CLAMPED_LAYER(NOISE, 2, NAN, -0.34), .offset = 0.68, .shade = 8,
                .noise = {.noise = PLANET_NOISE_SIMPLEX,
                          .fractal = PLANET_FRACTAL_BILLOW,
                          OCTAVES(1, 1.3, 0.5),
                          .warp = 0.2}},
               {CLAMPED_LAYER(NOISE, 1.5, NAN, -0.33), .offset = 0.495, .shade = 7,
                .noise = {.noise = PLANET_NOISE_SIMPLEX,
                          .fractal = PLANET_FRACTAL_BILLOW,
                          OCTAVES(1, 2.2, 0.5),
                          .warp = 0.2}},
               {CLAMPED_LAYER(NOISE, 0.7, NAN, -0.3), .offset = 0.21, .shade = 7,
                .noise = {.noise = PLANET_NOISE_SIMPLEX,
                          .fractal = PLANET_FRACTAL_BILLOW,
                          OCTAVES(1, 4.5, 0.5),
                          .warp = 0.2}},
               {LAYER(CRATERS, 0.2), .noise = {OCTAVES(24, 2, 0.5)}, .size = 14, .density = 0.14,
                .rays = 1}},
    .climate = {.equator = -35,
                .pole = -85,
                .lapse = 15,
                .moisture = 0.3F,
                .grain = 0.12F,
                .noise = {.octaves = 16, .frequency = 5, .lacunarity = 2.7, .persistence = 0.75}},
    PALETTES(palettes),
};
