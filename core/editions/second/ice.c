#include "core/editions/second/second.h"

#define SHELL(low, middle, high, crack, air)                                                    \
    {                                                                                           \
        .land = RAMP({0, low, 1}, {0.35F, middle, 1}, {0.6F, high, 1}, {1, 0xFAFAFA, 1}),       \
        .stain = (crack), .atmosphere = (air), .barren = PLANET_BIOME_ICE_CAP, .mottle = 0.12F, \
        .tone_spread = 0.25F                                                                    \
    }

static const palette_spec palettes[] = {
    SHELL(0x78AACC, 0xB4D4E8, 0xDCEAF4, 0x2C6C9C, 0xA8D4FF),
    SHELL(0xB0A898, 0xD4D8D8, 0xE8ECEE, 0x9C5C38, 0xA8D4FF),
    SHELL(0x70B4BC, 0xB0DCE0, 0xDEF0F2, 0x247C88, 0x98E0F0),
    SHELL(0xB89478, 0xDCC8AC, 0xF0E8D8, 0x6C3424, 0x90B8FF),
    SHELL(0xC4A8A4, 0xE4D0CC, 0xF0E8E8, 0x5C7C80, 0xC0C0FF),
    SHELL(0x8890A0, 0xB4BCC8, 0xDCE0E8, 0x484C5C, 0x88B0FF),
    SHELL(0xC8DCEC, 0xE8F0F6, 0xF4F8FA, 0x58A4C8, 0x80B8FF),
};

/* The seed of the layers that make broken ground, which gives them one mask. */
enum { CHAOS = 100 };

/* A groove along the places where a noise is 0. */
#define CRACK(depth, floor, frequency)                     \
    CLAMPED_LAYER(NOISE, depth, NAN, -(floor)),            \
        .offset = (depth) * (floor), .shade = 9 / (depth), \
        .noise = {.fractal = PLANET_FRACTAL_BILLOW, OCTAVES(1, frequency, 0.5), .warp = 0.2}

const preset second_ice = {
    .description = "A frozen shell, crossed by stained cracks and double ridges, with drifts and "
                   "broken blocks.",
    .main_noise = {OCTAVES(24, 1.8, 0.48), .warp = 0.3},
    .amplitude = 0.024,
    .real_radius = 1560800,
    .real_relief = 3000,
    .cloud_min = 1,
    .layers = {{LAYER(NOISE, 0.8), .main = true, .spread = 0.5},
               {LAYER(NOISE, 0.35), .offset = 0.13, MASK(HEIGHT, 0.03, 0.25),
                .noise = {.fractal = PLANET_FRACTAL_RIDGED, OCTAVES(7, 9, 0.5)}, .rarity = 0.3,
                .spread = 0.6},
               {CRACK(1.5, 0.34, 1.3), .rarity = 0.5, .spread = 0.6},
               {CRACK(0.6, 0.32, 3.5), .rarity = 0.6, .spread = 0.7},
               {LAYER(CRATERS, 0.4), .noise = {OCTAVES(6, 2, 0.5)}, .size = 24, .density = 0.6,
                .rays = 1, .shade = 1.5, NOISE_MASK(-0.3, 0.2, 0.9), .rarity = 0.5, .spread = 0.9},
               /* An old, dark province. */
               {CLAMPED_LAYER(NOISE, 0.02, 0, 0.25), .shade = -100,
                .noise = {OCTAVES(9, 0.9, 0.6), .warp = 0.3}, .rarity = 0.55, .spread = 0.7},
               {FINE(RIDGES, 1, 5, 9), .density = 0.5, .shade = -0.8, .rarity = 0.25,
                .spread = 0.6},
               {FINE(RIDGES, 1, 0.06, 14), .density = 0.4, .shade = -0.25, .spread = 0.3},
               {FINE(HILLS, 0.7, 0.4, 9), .shade = 0.3, NOISE_MASK(0.15, 0.45, 5), .seed = CHAOS,
                .spread = 0.5},
               {FINE(BOULDERS, 1, 0.002, 6), .density = 0.1, .shade = -0.12,
                NOISE_MASK(0.15, 0.45, 5), .seed = CHAOS, .spread = 0.5},
               {FINE(HUMMOCKS, 0.3, 0.05, 24), .shade = 0.1},
               {FINE(DUNES, 0.5, 0.0004, 3), .density = 0.55, .shade = 0.1}},
    .climate = {.sunlight = 0.3,
                .pressure = 0.5,
                .equator = -35,
                .pole = -85,
                .lapse = 15,
                .moisture = 0.3F,
                .grain = 0.08F,
                MOTTLE(5, 0.75)},
    PALETTES(palettes),
};
