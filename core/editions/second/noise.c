#include "core/editions/second/second.h"

static const palette_spec palettes[] = {
    {.land =
         RAMP({0, 0x1E4650, 1}, {0.22F, 0x2F6F5E, 1}, {0.42F, 0x6C9A58, 1}, {0.57F, 0xC2B476, 1},
              {0.72F, 0x96694A, 1}, {0.85F, 0xA39A96, 1}, {1, 0xFFFFFF, 1}),
     .peak_above = 0.85F,
     .tone_spread = 1,
     .atmosphere = 0x78AAFF},
};

const preset second_noise = {
    .description = "One fractal, coloured by height, with no sea.",
    .main_noise = {OCTAVES(24, 1.5, 0.47)},
    .amplitude = 0.045,
    EARTH_SIZED,
    .layers = {{LAYER(NOISE, 1.4), .main = true, .spread = 0.3}, HILL_COUNTRY(0, 0.5)},
    .climate = {EARTHS_SKY, .equator = 28, .pole = -16, .lapse = 25, .moisture = 0.5F},
    PALETTES(palettes),
};
