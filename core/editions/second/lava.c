#include "core/editions/second/second.h"

#define MELT(shore, shallow, middle, deep)                                             \
    .sea = RAMP({0, shore, 1}, {0.04F, shallow, 1}, {0.25F, middle, 1}, {1, deep, 1}), \
    .fresh_water = (shallow)
#define YELLOW_HOT MELT(0xFFD858, 0xFF9C1C, 0xF8580C, 0xD8300A)
#define RED_HOT MELT(0xFFB038, 0xFF6C14, 0xE8340A, 0xB81C0C)

#define CRUST(low, middle, high, ash, air)                                                       \
    .land = RAMP({0, 0x8C2408, 1}, {0.003F, 0x4A1C12, 1}, {0.03F, low, 1}, {0.4F, middle, 1},    \
                 {1, high, 1}),                                                                  \
    .bleach = (ash), .atmosphere = (air), .sea_floor = RAMP({0, 0x4A2418, 1}, {1, 0x1C1210, 1}), \
    .mottle = 0.6F, .lava_skin = 0x2C0E0A, .clouds = 0x5A504C, .tone_spread = 0.5F

static const palette_spec palettes[] = {
    {YELLOW_HOT, CRUST(0x2E2624, 0x3C3432, 0x6C625C, 0x8C8480, 0xC06838)},
    {RED_HOT, CRUST(0x2E2422, 0x48342C, 0x7C5C44, 0xA45830, 0xC04818)},
    {YELLOW_HOT, CRUST(0x242428, 0x303238, 0x585C64, 0xA8A8AC, 0x987060)},
    {RED_HOT, CRUST(0x40301C, 0x8C7430, 0xC8B860, 0xE4DC9C, 0xC8A040)},
    {YELLOW_HOT, CRUST(0x38221C, 0x6C3424, 0x945838, 0xC8A040, 0xD07830)},
    {RED_HOT, CRUST(0x34302E, 0x605A56, 0x9C968E, 0xC4BEB4, 0xA88878)},
};

const preset second_lava = {
    .description = "Dark rock, ash and volcanoes, in glowing seas and rivers of lava.",
    .main_noise = {OCTAVES(24, 1.7, 0.5), .warp = 0.35},
    .amplitude = 0.011,
    .real_radius = 6051800,
    .real_relief = 8000,
    .ocean = 0.28,
    .cloud_min = 0.6,
    .rivers = true,
    .layers = {{LAYER(NOISE, 0.6), .main = true, .spread = 0.7},
               /* One great sea, many small ones, or long rifts. */
               {LAYER(NOISE, 0.4), .noise = {OCTAVES(2, 0.6, 0.4)}, .rarity = 0.6, .spread = 0.5},
               {LAYER(NOISE, 0.3), .noise = {OCTAVES(5, 6, 0.5), .warp = 0.3}, .rarity = 0.65,
                .spread = 0.5},
               {CLAMPED_LAYER(NOISE, 1.2, NAN, -0.1), .offset = 0.12,
                .noise = {.fractal = PLANET_FRACTAL_BILLOW, OCTAVES(1, 1.8, 0.5), .warp = 0.25},
                .rarity = 0.6, .spread = 0.5},
               {LAYER(CRATERS, 0.6), .noise = {OCTAVES(4, 2, 0.5)}, .size = 45, .density = 0.7,
                .rarity = 0.7, .spread = 0.5},
               {LAYER(BRUSHES, 0.55), .shade = 0.5, .count = 70, .size = 26, .variety = 0.7,
                .brushes = BRUSH(VOLCANO), .falloff = 0.15, .spread = 0.7},
               {FINE(HILLS, 0.12, 0.4, 24)},
               {FINE(HILLS, 0.75, 0.4, 24), MASK(HEIGHT, 0.2, 0.55), .spread = 0.2},
               /* Falls of ash. */
               {CLAMPED_LAYER(NOISE, 0.015, 0, 0.3), .shade = 100,
                .noise = {OCTAVES(9, 3, 0.6), .warp = 0.4}, .rarity = 0.4, .spread = 0.8},
               /* Clinker. */
               {FINE(HUMMOCKS, 0.6, 0.0004, 24), .shade = 0.05}},
    .climate = {.sunlight = 5,
                .pressure = 1,
                .molten = true,
                .equator = 135,
                .pole = 95,
                .lapse = 30,
                .moisture = 0.2F,
                .moisture_noise = 0.5F,
                .grain = 0.05F,
                MOTTLE(9, 0.62)},
    PALETTES(palettes),
};
