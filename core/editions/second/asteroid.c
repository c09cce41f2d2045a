#include "core/editions/second/second.h"

#define ROCK(low, high, dark, fresh)                                                 \
    {                                                                                \
        .land = RAMP({0, low, 1}, {1, high, 1}), .stain = (dark), .bleach = (fresh), \
        .mottle = 0.45F, .tone_spread = 0.6F                                         \
    }

static const palette_spec palettes[] = {
    ROCK(0x5C5854, 0x8C8680, 0x3A3836, 0xC4C0B8), ROCK(0x6C5A4A, 0xA08A70, 0x463C34, 0xD0C0A8),
    ROCK(0x4C4C52, 0x78787E, 0x303034, 0xB0B4BC), ROCK(0x6C5044, 0x987464, 0x44322C, 0xC8B0A0),
    ROCK(0x34322F, 0x54504A, 0x222120, 0x9C9C9C), ROCK(0x8C8474, 0xBCB29C, 0x5A5246, 0xECE6D8),
    ROCK(0x70767C, 0xA4AAB0, 0x5C4C3C, 0xE0E6EC),
};

const preset second_asteroid = {
    .description = "A battered lump of rock, far from round, strewn with boulders.",
    .main_noise = {OCTAVES(24, 0.65, 0.16), .warp = 0.12},
    .amplitude = 0.3,
    .real_radius = 100000,
    .real_relief = 24000,
    .cloud_min = 1,
    .layers = {{LAYER(NOISE, 0.82), .main = true},
               {LAYER(NOISE, 0.08), .noise = {.noise = PLANET_NOISE_CELLULAR, OCTAVES(1, 1.4, 0.5)},
                .rarity = 0.4, .spread = 0.5},
               {LAYER(CRATERS, 0.36), .noise = {OCTAVES(3, 2, 0.5)}, .size = 60, .density = 0.6,
                .rays = 0.3, .spread = 0.2},
               {TONE(-0.6), NOISE_MASK(0, 0.6, 1.3), .rarity = 0.5, .spread = 0.6},
               /* Grooves. */
               {FINE(RIDGES, -1.5, 4, 3), .density = 0.5, NOISE_MASK(-0.1, 0.4, 1), .rarity = 0.6},
               {FINE(CRATERS, 3, 7, 2), .density = 0.6, .shade = 0.25, .spread = 0.4},
               {FINE(CRATERS, 1, 1.4, 12), .density = 0.3, .shade = 0.3, .spread = 0.4},
               {FINE(HUMMOCKS, 0.2, 6, 16), .shade = 0.08, .spread = 0.3},
               {FINE(BOULDERS, 1, 1.2, 5), .density = 0.04, .shade = 0.15, .rarity = 0.4,
                .spread = 0.6},
               {FINE(BOULDERS, 1, 0.02, 6), .density = 0.16, .shade = 0.15, .spread = 0.5}},
    .climate = {.sunlight = 0.2, .equator = -70, .pole = -120, .grain = 0.1F, MOTTLE(3, 0.75)},
    PALETTES(palettes),
};
