#include "core/editions/second/second.h"

#define BASALT(low, middle, high, cloud, air)                                             \
    {                                                                                     \
        .land = RAMP({0, low, 1}, {0.4F, middle, 1}, {0.75F, high, 1}, {1, 0xD8C8A4, 1}), \
        .stain = 0x3C2C20, .bleach = 0xDCC08C, .atmosphere = (air), .clouds = (cloud),    \
        .mottle = 0.35F, .tone_spread = 0.4F                                              \
    }

static const palette_spec palettes[] = {
    BASALT(0x6C4828, 0x94642C, 0xB88C48, 0xF4E4B8, 0xF0C878),
    BASALT(0x5C4430, 0x846038, 0xA88858, 0xF4ECD0, 0xE8D098),
    BASALT(0x684024, 0x9C5C28, 0xC08440, 0xECD49C, 0xF0B060),
};

const preset second_venus = {
    .description = "A hothouse under closed cloud: plains of old lava, crumpled highlands, shield "
                   "volcanoes and rifts.",
    .main_noise = {OCTAVES(24, 1.6, 0.46), .warp = 0.3},
    .amplitude = 0.014,
    .real_radius = 6051800,
    .real_relief = 8000,
    .layers = {{LAYER(NOISE, 0.55), .main = true, .spread = 0.5},
               /* Highlands, with steep edges and a tiled surface. */
               {LAYER(NOISE, 0.2), .offset = 0.3, .shade = 0.9, MASK(HEIGHT, 0.14, 0.24),
                .noise = {.fractal = PLANET_FRACTAL_RIDGED, OCTAVES(6, 9, 0.55), .warp = 0.3},
                .spread = 0.4},
               {FINE(HILLS, 0.6, 0.4, 24), MASK(HEIGHT, 0.2, 0.5), .spread = 0.2},
               {LAYER(BRUSHES, 0.45), .shade = -1, .count = 40, .size = 24, .variety = 0.75,
                .brushes = BRUSH(VOLCANO), .children = 1, .falloff = 0.15, .spread = 0.6},
               {LAYER(BRUSHES, 0.22), .shade = -2, .count = 12, .size = 70, .variety = 0.6,
                .brushes = BRUSH(CANYON), .children = 2, .falloff = 0.15, .rarity = 0.2,
                .spread = 0.6},
               /* The air stops all but the largest meteors. */
               {LAYER(CRATERS, 0.3), .noise = {OCTAVES(3, 2, 0.5)}, .size = 5, .density = 0.08,
                .rays = 0.5, .spread = 0.5},
               /* Younger, darker flows. */
               {CLAMPED_LAYER(NOISE, 0.015, 0, 0.25), .shade = -100,
                .noise = {OCTAVES(9, 3, 0.6), .warp = 0.4}, .spread = 0.6},
               {FINE(HILLS, 0.08, 0.4, 24)},
               {FINE(HUMMOCKS, 0.4, 0.0004, 24), .shade = 0.05},
               {FINE(BOULDERS, 0.6, 0.0003, 4), .density = 0.1, .shade = -0.1}},
    .climate = {.sunlight = 1.91,
                .pressure = 92,
                .equator = 466,
                .pole = 458,
                .lapse = 7.7F / PER_KM,
                .grain = 0.08F,
                MOTTLE(5, 0.7)},
    PALETTES(palettes),
};
