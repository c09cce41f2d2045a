#include "core/editions/second/second.h"

static const palette_spec palettes[] = {
    {.land = RAMP({0, 0x6E6A64, 1}, {0.5F, 0xA8A296, 1}, {1, 0xEAE6DC, 1}), .atmosphere = 0x78AAFF},
};

const preset second_blank = {
    .description = "A plain ball, for your own layers and strokes.",
    .main_noise = {OCTAVES(24, 1.5, 0.5)},
    .amplitude = 0.05,
    EARTH_SIZED,
    .cloud_min = 1,
    .climate = {EARTHS_SKY, .equator = 26, .pole = -12, .lapse = 20, .moisture = 0.5F},
    PALETTES(palettes),
};
