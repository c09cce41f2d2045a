#include "core/editions/first/first.h"
#include "core/editions/second/second.h"

const preset second_sculpted = {
    .description = "Stamped with brushes: mesas, peaks, volcanoes and canyons in a shallow sea.",
    .main_noise = {OCTAVES(24, 4, 0.48)},
    .amplitude = 0.048,
    EARTH_SIZED,
    .ocean = 0.45,
    .cloud_min = 0.62,
    .layers = {{LAYER(BRUSHES, 0.36), .blend = PLANET_BLEND_ALPHA, .offset = 0.05, .count = 24,
                .size = 80, .variety = 0.55, .brushes = BRUSH(MESA), .children = 3, .falloff = 0.5,
                .spread = 0.2},
               {LAYER(BRUSHES, 0.62), MASK(HEIGHT, 0, 0.1), .count = 80, .spread = 0.5, .size = 38,
                .variety = 0.6, .brushes = BRUSH(MOUNTAIN) | BRUSH(RIDGE) | BRUSH(VOLCANO),
                .children = 2, .falloff = 0.15},
               {LAYER(BRUSHES, 0.2), .count = 60, .rarity = 0.2, .spread = 0.6, .size = 34,
                .variety = 0.6, .brushes = BRUSH(CANYON) | BRUSH(CRATER), .falloff = 0.15},
               {LAYER(NOISE, 0.12), .main = true},
               HILL_COUNTRY(0.15, 0.7)},
    .climate = {EARTHS_SKY, .equator = 26, .pole = -2, .lapse = 10, .temperature_noise = 26,
                .moisture = 0.52F, .moisture_noise = 1, .grain = 0.07F,
                .noise = {.octaves = 16, .frequency = 2, .lacunarity = 2.7, .persistence = 0.45}},
    .warmth_spread = 6,
    .moisture_spread = 0.15F,
    PALETTES(first_sculpted_palettes),
};
