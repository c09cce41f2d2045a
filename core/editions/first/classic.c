#include "core/editions/first/first.h"

static const palette_spec palettes[] = {
    {.land =
         RAMP({0, 0xE4D6A4, 1}, {0.012F, 0xDCCB96, 1}, {0.03F, 0xDCCB96, 0}, {0.42F, 0x7D7266, 0},
              {0.6F, 0x7D7266, 1}, {0.7F, 0x968E88, 1}, {0.77F, 0xF2F4F8, 1}, {1, 0xFFFFFF, 1}),
     .beach_below = 0.02F,
     .peak_above = 0.55F,
     .height_shade = 0.45F,
     .table = &nine_biomes,
     .atmosphere = 0x6FA8FF},
};

const preset first_classic = {
    .description = "Noise continents in a flat sea, with beaches, nine biomes and snowy peaks.",
    .main_noise = {OCTAVES(24, 1.4, 0.52), .warp = 0.35},
    .amplitude = 0.04,
    .ocean = 0.6,
    .layers = {{LAYER(NOISE, 1.1), .main = true},
               {LAYER(NOISE, 0.5), .offset = 0.2, MASK(HEIGHT, 0.1, 0.5),
                .noise = {.fractal = PLANET_FRACTAL_RIDGED,
                          .octaves = 22,
                          .frequency = 6,
                          .lacunarity = 2.1,
                          .persistence = 0.48}}},
    .climate = {.equator = 24,
                .pole = -8,
                .lapse = 12,
                .temperature_noise = 42,
                .moisture = 0.5F,
                .moisture_noise = 1.15F,
                .noise = {.octaves = 4, .frequency = 2, .lacunarity = 3.1, .persistence = 0.42}},
    PALETTES(palettes),
};
