#include "core/editions/first/first.h"
#include "core/editions/second/second.h"

const preset second_toy = {
    .description =
        "A small, bold world of round hills and stepped cliffs, to run all the way round.",
    .main_noise = {OCTAVES(24, 1.5, 0.28)},
    .amplitude = 0.076,
    EARTH_SIZED,
    .ocean = 0.42,
    .cloud_min = 1,
    .layers = {{LAYER(NOISE, 1.2), .main = true, .terraces = 4, .spread = 0.3},
               {LAYER(BRUSHES, 0.55), MASK(HEIGHT, -0.1, 0.1), .count = 36, .size = 30,
                .variety = 0.5, .brushes = BRUSH(HILL), .children = 1, .falloff = 0.1,
                .spread = 0.6},
               {FINE(HUMMOCKS, 0.55, 0.1, 24)}},
    .climate = {EARTHS_SKY, .equator = 30, .pole = -7, .temperature_noise = 16, .moisture = 0.5F,
                .moisture_noise = 0.7F, .noise = {OCTAVES(2, 2.4, 0.3)}},
    PALETTES(first_toy_palettes),
};
