#include "core/editions/second/second.h"

#define SHORES(sand, rock, scree, air, hues)                                                  \
    .land = RAMP({0, sand, 1}, {0.006F, sand, 1}, {0.016F, sand, 0}, {0.42F, rock, 0},        \
                 {0.6F, rock, 1}, {0.7F, scree, 1}, {0.77F, 0xF2F4F8, 1}, {1, 0xFFFFFF, 1}),  \
    .beach_below = 0.011F, .peak_above = 0.55F, .height_shade = 0.45F, .table = &nine_biomes, \
    .mottle = 0.15F, .crest_shade = 0.15F, .atmosphere = (air), .hue_spread = (hues)

static const palette_spec palettes[] = {
    {SHORES(0xE0D0A0, 0x7D7266, 0x968E88, 0x6FA8FF, 12)},
    {SHORES(0xECE0BC, 0x8C6C54, 0xA8907C, 0x6FB4FF, 20),
     .sea = RAMP({0, 0x58BCC0, 1}, {0.1F, 0x2884A8, 1}, {0.5F, 0x185484, 1}, {1, 0x103464, 1})},
    {SHORES(0xC8BC9C, 0x686868, 0x8C8C90, 0x78A4F4, 16),
     .sea = RAMP({0, 0x4C8CAC, 1}, {0.1F, 0x2C5C8C, 1}, {0.5F, 0x1C386C, 1}, {1, 0x14244C, 1})},
};

const preset second_classic = {
    .description = "Noise continents in a flat sea, with beaches, nine biomes and snowy peaks.",
    .main_noise = {OCTAVES(24, 1.4, 0.48), .warp = 0.35},
    .amplitude = 0.033,
    EARTH_SIZED,
    .ocean = 0.6,
    .layers = {{LAYER(NOISE, 1), .main = true, .spread = 0.3},
               {LAYER(NOISE, 0.1), .noise = {OCTAVES(4, 10, 0.55)}},
               /* One great continent, or many islands. */
               {LAYER(NOISE, 0.45), .noise = {OCTAVES(2, 0.6, 0.4)}, .rarity = 0.65, .spread = 0.4},
               {LAYER(NOISE, 0.4), .noise = {OCTAVES(4, 4, 0.5), .warp = 0.3}, .rarity = 0.65,
                .spread = 0.4},
               {LAYER(NOISE, 0.45), .offset = 0.18, MASK(HEIGHT, 0.1, 0.5),
                .noise = {.fractal = PLANET_FRACTAL_RIDGED, OCTAVES(8, 6, 0.48)}, .spread = 0.4},
               HILL_COUNTRY(0.1, 0.6)},
    .climate = {EARTHS_SKY, .equator = 24, .pole = -8, .lapse = 12, .temperature_noise = 42,
                .moisture = 0.5F, .moisture_noise = 1.15F, .grain = 0.02F, MOTTLE(2, 0.44)},
    .warmth_spread = 7,
    .moisture_spread = 0.2F,
    PALETTES(palettes),
};
