#include "core/editions/first/first.h"

#define IN_EVERY_PALETTE \
    .beach_below = 0.01F, .peak_above = 0.75F, .height_shade = 0.3F, .table = &bright_biomes

const palette_spec first_toy_palettes[] = {
    {.sea = RAMP({0, 0xC8F8F8, 1}, {0.03F, 0x58DCEC, 1}, {0.25F, 0x28A8F0, 1}, {1, 0x2078E0, 1}),
     .land = RAMP({0, 0xFFF0B4, 1}, {0.008F, 0xFCE49C, 1}, {0.011F, 0xFCE49C, 0},
                  {0.36F, 0xC08048, 0}, {0.375F, 0xC08048, 1}, {0.47F, 0xC08048, 1},
                  {0.485F, 0xC08048, 0}, {0.74F, 0xC08048, 0}, {0.75F, 0xC08048, 1},
                  {0.86F, 0xC08048, 1}, {0.875F, 0xFFFFFF, 1}, {1, 0xFFFFFF, 1}),
     .atmosphere = 0x7CD0FF,
     .hue_spread = 25,
     IN_EVERY_PALETTE},
    {.sea = RAMP({0, 0xD0FCEC, 1}, {0.03F, 0x5CE8D0, 1}, {0.25F, 0x20BCD0, 1}, {1, 0x1888C8, 1}),
     .land = RAMP({0, 0xFFF0B4, 1}, {0.008F, 0xFCE49C, 1}, {0.011F, 0xFCE49C, 0},
                  {0.36F, 0xD0764C, 0}, {0.375F, 0xD0764C, 1}, {0.47F, 0xD0764C, 1},
                  {0.485F, 0xD0764C, 0}, {0.74F, 0xD0764C, 0}, {0.75F, 0xD0764C, 1},
                  {0.86F, 0xD0764C, 1}, {0.875F, 0xFFFFFF, 1}, {1, 0xFFFFFF, 1}),
     .atmosphere = 0x80E8F0,
     .hue_spread = 70,
     IN_EVERY_PALETTE},
    {.sea = RAMP({0, 0xE8E4FF, 1}, {0.03F, 0x94BCFF, 1}, {0.25F, 0x6484F4, 1}, {1, 0x5058D8, 1}),
     .land = RAMP({0, 0xFFF0B4, 1}, {0.008F, 0xFCE49C, 1}, {0.011F, 0xFCE49C, 0},
                  {0.36F, 0xA878A8, 0}, {0.375F, 0xA878A8, 1}, {0.47F, 0xA878A8, 1},
                  {0.485F, 0xA878A8, 0}, {0.74F, 0xA878A8, 0}, {0.75F, 0xA878A8, 1},
                  {0.86F, 0xA878A8, 1}, {0.875F, 0xFFFFFF, 1}, {1, 0xFFFFFF, 1}),
     .atmosphere = 0xB0B0FF,
     .hue_spread = 170,
     IN_EVERY_PALETTE},
};

const preset first_toy = {
    .description =
        "A small, bold world of round hills and stepped cliffs, to run all the way round.",
    .main_noise = {OCTAVES(3, 1.5, 0.35)},
    .amplitude = 0.13,
    .ocean = 0.42,
    .cloud_min = 1,
    .layers = {{LAYER(NOISE, 1.2), .main = true, .terraces = 4},
               {LAYER(BRUSHES, 0.55), MASK(HEIGHT, -0.1, 0.1), .count = 26, .size = 30,
                .variety = 0.5, .brushes = BRUSH(HILL), .children = 1, .falloff = 0.1}},
    .climate = {.equator = 30,
                .pole = -7,
                .temperature_noise = 16,
                .moisture = 0.5F,
                .moisture_noise = 0.7F,
                .noise = {OCTAVES(2, 2.4, 0.3)}},
    PALETTES(first_toy_palettes),
};
