#include "core/editions/first/first.h"

const palette_spec first_gas_palettes[] = {
    {.land =
         RAMP({0, 0xA84828, 1}, {0.18F, 0x9C6040, 1}, {0.36F, 0xC49468, 1}, {0.52F, 0xDCC4A0, 1},
              {0.7F, 0xEEE4D0, 1}, {0.85F, 0xC8C4C0, 1}, {1, 0xFAF6EE, 1}),
     .barren = PLANET_BIOME_GAS,
     .atmosphere = 0xD8C8B0},
    {.land = RAMP({0, 0xA07848, 1}, {0.25F, 0xC4A068, 1}, {0.5F, 0xE0C890, 1}, {0.75F, 0xEEDEB4, 1},
                  {1, 0xF8F2DC, 1}),
     .barren = PLANET_BIOME_GAS,
     .atmosphere = 0xF0DCA8},
    {.land = RAMP({0, 0x1C2C84, 1}, {0.25F, 0x2C50B4, 1}, {0.5F, 0x4478D8, 1}, {0.75F, 0x70A4EC, 1},
                  {1, 0xE0F0FF, 1}),
     .barren = PLANET_BIOME_GAS,
     .atmosphere = 0x70A0FF},
    {.land = RAMP({0, 0x2C7078, 1}, {0.25F, 0x4C9CA0, 1}, {0.5F, 0x84C8C4, 1}, {0.75F, 0xB8E4DC, 1},
                  {1, 0xF0FCF8, 1}),
     .barren = PLANET_BIOME_GAS,
     .atmosphere = 0x98E8E0},
    {.land = RAMP({0, 0x542860, 1}, {0.25F, 0x8C4C84, 1}, {0.5F, 0xC4849C, 1}, {0.75F, 0xE8BCB0, 1},
                  {1, 0xFCECD8, 1}),
     .barren = PLANET_BIOME_GAS,
     .atmosphere = 0xE0A8D0},
    {.land = RAMP({0, 0x5C2018, 1}, {0.25F, 0x9C3C20, 1}, {0.5F, 0xD4783C, 1}, {0.75F, 0xECB470, 1},
                  {1, 0xFCE8C0, 1}),
     .barren = PLANET_BIOME_GAS,
     .atmosphere = 0xF0A068},
};

const preset first_gas = {
    .description = "A gas giant with bands, swirls and storms. Ask for rings=true to add rings.",
    .main_noise = {OCTAVES(16, 5, 0.55)},
    .amplitude = 0.0005,
    .cloud_min = 1,
    .layers = {{LAYER(BANDS, 1), .main = true, .count = 9, .swirl = 0.6, .detail = 0.6}},
    .climate = {.equator = -105, .pole = -125},
    PALETTES(first_gas_palettes),
};
