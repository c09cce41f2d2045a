#include "core/editions/first/first.h"

static const palette_spec palettes[] = {
    {.land = RAMP({0, 0x7C7A78, 1}, {0.5F, 0x9C9A96, 1}, {1, 0xB4B2AC, 1}),
     .mottle = 0.45F,
     .stain = 0x46484E,
     .bleach = 0xF0EEEA},
    {.land = RAMP({0, 0x80786E, 1}, {0.5F, 0xA0978A, 1}, {1, 0xBAB2A4, 1}),
     .mottle = 0.45F,
     .stain = 0x4E4640,
     .bleach = 0xF0EEEA},
    {.land = RAMP({0, 0x787C84, 1}, {0.5F, 0x999EA4, 1}, {1, 0xB8BCC0, 1}),
     .mottle = 0.45F,
     .stain = 0x444A56,
     .bleach = 0xF0EEEA},
};

const preset first_moon = {
    .description = "Airless and grey: craters at every scale, bright rays and dark plains.",
    .main_noise = {OCTAVES(24, 2.5, 0.5)},
    .amplitude = 0.035,
    .cloud_min = 1,
    .layers = {{LAYER(NOISE, 0.45), .main = true},
               {LAYER(CRATERS, 1), .noise = {OCTAVES(24, 2, 0.5)}, .size = 30, .density = 1,
                .rays = 0.75},
               {LAYER(NOISE, 0), .blend = PLANET_BLEND_ALPHA, .offset = -0.22, .shade = 3.3,
                .mask = {PLANET_MASK_NOISE, 0.1, 0.42, 1.2}, .noise = {OCTAVES(1, 2, 0.5)}},
               {LAYER(CRATERS, 0.45), .noise = {OCTAVES(24, 2, 0.5)}, .size = 11, .density = 0.3,
                .rays = 0.9}},
    .climate = {.equator = -5,
                .pole = -110,
                .grain = 0.13F,
                .noise = {.octaves = 16, .frequency = 4, .lacunarity = 2.7, .persistence = 0.75}},
    PALETTES(palettes),
};
