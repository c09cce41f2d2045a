#include "core/editions/first/first.h"
#include "core/editions/second/second.h"

const preset second_gas = {
    .description = "A gas giant with bands, swirls and storms. Ask for rings=true to add rings.",
    .main_noise = {OCTAVES(16, 5, 0.55)},
    .amplitude = 0.0005,
    .real_radius = 69911000,
    .real_relief = 30000,
    .cloud_min = 1,
    .layers = {{LAYER(BANDS, 1), .main = true, .count = 12, .swirl = 0.6, .detail = 0.6,
                .spread = 0.7}},
    .climate = {.sunlight = 0.04, .pressure = 1, .equator = -105, .pole = -125},
    PALETTES(first_gas_palettes),
};
