#include "core/editions/second/second.h"

/* From the basins' floors, through sand and two beds of rock, to the summits. */
#define STRATA(floor, sand, rock, bed, top, dark, pale, air)                                  \
    {                                                                                         \
        .land = RAMP({0, floor, 1}, {0.25F, sand, 1}, {0.45F, sand, 1}, {0.55F, rock, 1},     \
                     {0.65F, bed, 1}, {0.76F, rock, 1}, {1, top, 1}),                         \
        .stain = (dark), .bleach = (pale), .atmosphere = (air), .clouds = (pale),             \
        .barren = PLANET_BIOME_DESERT, .mottle = 0.25F, .snow = 0xF6F0E8, .tone_spread = 0.7F \
    }

static const palette_spec palettes[] = {
    STRATA(0xC09058, 0xE2B674, 0xB07040, 0xCC9058, 0xC8A078, 0x6C4430, 0xF4E4C4, 0x9CB8E8),
    STRATA(0x8C5030, 0xC47844, 0x9C5432, 0xBC6C3C, 0xB88460, 0x40342F, 0xE8C49C, 0xF0B488),
    STRATA(0xC4B48C, 0xEAD8A8, 0xB0926A, 0xD0B484, 0xC4AC8C, 0x70584C, 0xFAF4E4, 0x84B0F8),
    STRATA(0xB4623C, 0xC8643A, 0x843C2A, 0xB8805C, 0x9C6C54, 0x4C2820, 0xF0DCC8, 0x78A8FF),
    STRATA(0xE4DED0, 0xCCBC9C, 0x7C7064, 0x9C8C78, 0x645C58, 0x403C3C, 0xFCFAF4, 0x8CB4F8),
    STRATA(0xA88C40, 0xD4B45C, 0x947038, 0xB89048, 0x786040, 0x44382C, 0xF0E4AC, 0xE8CC8C),
    STRATA(0xC8A090, 0xD8A488, 0x946460, 0xB8847C, 0x7C6068, 0x4C3840, 0xF4E4DC, 0xC8B0D8),
    STRATA(0x94785C, 0xA88860, 0x5C4C40, 0x806448, 0x4C4440, 0x2C2828, 0xE0CCA4, 0xD0C0A8),
};

/* The seed of the layers that make mountain belts, which gives them one mask. */
enum { BELTS = 100 };

const preset second_desert = {
    .description = "Dry and windswept: dune seas, mesas and dry valleys, and by the seed canyons, "
                   "craters, volcanoes or frost.",
    .main_noise = {OCTAVES(24, 1.7, 0.48), .warp = 0.3},
    .amplitude = 0.015,
    .real_radius = 3389500,
    .real_relief = 7000,
    .cloud_min = 1,
    .rivers = true,
    .layers =
        {{LAYER(NOISE, 0.7), .main = true, .spread = 0.6},
         /* One side of the planet stands higher. */
         {LAYER(NOISE, 0.35), .noise = {OCTAVES(3, 0.6, 0.35), .warp = 0.2}, .rarity = 0.5,
          .spread = 0.6},
         {LAYER(NOISE, 0.5), .noise = {OCTAVES(8, 2.4, 0.5), .warp = 0.3}, .terraces = 4,
          .rarity = 0.45, .spread = 0.8},
         {FINE(HILLS, 0.07, 0.4, 24)},
         {FINE(HILLS, 0.25, 0.4, 24), MASK(HEIGHT, 0.1, 0.3), .spread = 0.2},
         {LAYER(NOISE, 0.45), .offset = 0.2, .shade = -1.3,
          .noise = {.fractal = PLANET_FRACTAL_RIDGED, OCTAVES(6, 5, 0.5), .warp = 0.3},
          NOISE_MASK(0.35, 0.7, 2.2), .seed = BELTS, .rarity = 0.3, .spread = 0.5},
         {FINE(HILLS, 0.6, 0.4, 24), NOISE_MASK(0.35, 0.7, 2.2), .seed = BELTS, .rarity = 0.3,
          .spread = 0.5},
         {LAYER(CRATERS, 0.45), .noise = {OCTAVES(6, 2, 0.5)}, .size = 32, .density = 0.7,
          .rays = 0.2, .shade = 1, .rarity = 0.55, .spread = 0.7},
         {LAYER(BRUSHES, 0.35), .shade = 1.8, .count = 16, .size = 75, .variety = 0.6,
          .brushes = BRUSH(CANYON), .children = 2, .falloff = 0.15, .rarity = 0.5, .spread = 0.7},
         {LAYER(BRUSHES, 0.6), .shade = -0.9, .count = 18, .size = 36, .variety = 0.7,
          .brushes = BRUSH(VOLCANO), .children = 1, .falloff = 0.15, .rarity = 0.6, .spread = 0.7},
         /* Rock that the wind has swept bare, in patches or in a belt, and salt in the basins. */
         {CLAMPED_LAYER(NOISE, 0.02, 0, 0.22), .shade = -100,
          .noise = {OCTAVES(9, 1.5, 0.62), .warp = 0.4}, .rarity = 0.35, .spread = 0.8},
         {CLAMPED_LAYER(NOISE, 0.04, -0.1, 0.05), .offset = 0.004, .shade = -100,
          .noise = {OCTAVES(8, 2.5, 0.6), .warp = 0.3}, MASK(LATITUDE, 38, 22), .rarity = 0.75,
          .spread = 0.4},
         {TONE(0.7), MASK(HEIGHT, -0.16, -0.24), .rarity = 0.5, .spread = 0.4}},
    .climate = {EARTHS_SKY, .equator = 44, .pole = -4, .lapse = 12, .temperature_noise = 12,
                .moisture = 0.03F, .moisture_noise = 0.02F, .grain = 0.1F, MOTTLE(4, 0.75)},
    .warmth_spread = 16,
    PALETTES(palettes),
};
