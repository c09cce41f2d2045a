#include "core/editions/second/second.h"

#define REGOLITH(low, middle, high, plains, rays)                                      \
    {                                                                                  \
        .land = RAMP({0, low, 1}, {0.5F, middle, 1}, {1, high, 1}), .stain = (plains), \
        .bleach = (rays), .mottle = 0.3F, .tone_spread = 0.5F                          \
    }

static const palette_spec palettes[] = {
    REGOLITH(0x7C7A78, 0x9C9A96, 0xB4B2AC, 0x46484E, 0xF0EEEA),
    REGOLITH(0x80786E, 0xA0978A, 0xBAB2A4, 0x4E4640, 0xF0EEEA),
    REGOLITH(0x787C84, 0x999EA4, 0xB8BCC0, 0x444A56, 0xF0EEEA),
    REGOLITH(0x4C4640, 0x645A50, 0x887C6E, 0x34302E, 0xE8E8EC),
    REGOLITH(0xA4A29E, 0xC4C2BC, 0xDEDCD6, 0x6E5848, 0xFFFFFF),
    REGOLITH(0x7C6C5A, 0x9C8870, 0xB8A68C, 0x4C4E58, 0xEEE6D6),
    REGOLITH(0x5A5A5C, 0x747476, 0x929294, 0x38383C, 0xDCDEE2),
};

const preset second_moon = {
    .description = "Airless: craters at every scale, bright rays, dark plains and boulder fields.",
    .main_noise = {OCTAVES(24, 2.5, 0.45)},
    .amplitude = 0.03,
    .real_radius = 1737400,
    .real_relief = 12000,
    .cloud_min = 1,
    .layers = {{LAYER(NOISE, 0.55), .main = true, .spread = 0.6},
               /* Basins. */
               {LAYER(CRATERS, 0.8), .noise = {OCTAVES(1, 2, 0.5)}, .size = 60, .density = 0.6,
                .rays = 0.2, .shade = 0.5, .rarity = 0.4, .spread = 0.4},
               {LAYER(CRATERS, 0.85), .noise = {OCTAVES(4, 2, 0.5)}, .size = 30, .density = 1,
                .rays = 0.75, .spread = 0.35},
               {FINE(HILLS, 0.25, 0.8, 6), .spread = 0.3},
               {FINE(CRATERS, 1, 2, 6), .density = 0.65, .shade = 0.4, .spread = 0.3},
               /* Plains of lava, which bury what came before. */
               {LAYER(NOISE, 0.03), .blend = PLANET_BLEND_ALPHA, .offset = -0.22, .shade = 3.3,
                NOISE_MASK(0.1, 0.38, 1.2), .noise = {OCTAVES(8, 6, 0.55)}, .rarity = 0.2,
                .spread = 0.6},
               {LAYER(CRATERS, 0.4), .noise = {OCTAVES(3, 2, 0.5)}, .size = 15, .density = 0.4,
                .rays = 1, .spread = 0.7},
               {FINE(CRATERS, 1, 1.2, 5), .density = 0.1, .shade = 0.7},
               {FINE(CRATERS, 1, 0.035, 12), .density = 0.36, .shade = 0.4},
               {FINE(HUMMOCKS, 0.28, 0.02, 24), .shade = 0.05},
               {FINE(BOULDERS, 1, 0.0003, 4), .density = 0.12, .shade = 0.15, .spread = 0.5}},
    .climate = {.sunlight = 1, .equator = -5, .pole = -110, .grain = 0.08F, MOTTLE(4, 0.75)},
    PALETTES(palettes),
};
