/* Edition 1, which is released, and the parts of it that later editions keep. */
#ifndef CORE_EDITIONS_FIRST_FIRST_H
#define CORE_EDITIONS_FIRST_FIRST_H

#include "core/editions/table/edition.h"

extern const edition first_edition;

extern const preset first_noise, first_classic, first_earth, first_blank, first_sculpted,
    first_regions, first_toy, first_moon, first_desert, first_ice, first_lava, first_ocean,
    first_asteroid, first_gas;

extern const palette_spec first_gas_palettes[6], first_toy_palettes[3], first_sculpted_palettes[3];

// clang-format off
#define FIRST_LAYERS \
    {LAYER(NOISE, 1), .noise = {OCTAVES(24, 2, 0.5)}}, \
    {LAYER(PLATES, 1), .noise = {OCTAVES(24, 5, 0.69), .warp = 0.1}}, \
    {LAYER(BRUSHES, 0.5), .count = 60, .size = 30, .variety = 0.6, .brushes = BRUSH(MOUNTAIN), \
     .falloff = 0.25}, \
    {LAYER(CELLS, 0.6), .noise = {OCTAVES(2, 1.5, 0.5)}, .count = 200, .biomes = true}, \
    {LAYER(CRATERS, 0.4), .noise = {OCTAVES(24, 2, 0.5)}, .size = 25, .density = 0.6, .rays = 0.6}, \
    {LAYER(HEIGHTMAP, 1), .noise = {OCTAVES(20, 24, 0.5)}, .detail = 0.02}, \
    {LAYER(BANDS, 1), .noise = {OCTAVES(16, 5, 0.5)}, .count = 8, .swirl = 0.5, .detail = 0.6}
// clang-format on

#define FIRST_RECIPE                                                                  \
    .seed = "0", .sea_level = NAN, .tilt = EARTH_TILT, .plates = 20, .continents = 4, \
    .mountains = 1, .radius = 1, .cloud_min = 0.28, .cloud_max = 1, .cloud_speed = 1
#define FIRST_STROKE .size = 10, .height = 0.5, .falloff = 0.3

#endif
