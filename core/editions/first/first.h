/* Edition 1, which is released, and the parts of it that later editions keep. */
#ifndef CORE_EDITIONS_FIRST_FIRST_H
#define CORE_EDITIONS_FIRST_FIRST_H

#include "core/editions/table/edition.h"

extern const edition first_edition;

extern const preset first_noise, first_classic, first_earth, first_blank, first_sculpted,
    first_regions, first_toy, first_moon, first_desert, first_ice, first_lava, first_ocean,
    first_asteroid, first_gas;

extern const planet_layer first_layers[PLANET_LAYER_TYPE_COUNT];

#define FIRST_RECIPE                                                                  \
    .seed = "0", .sea_level = NAN, .tilt = EARTH_TILT, .plates = 20, .continents = 4, \
    .mountains = 1, .radius = 1, .cloud_min = 0.28, .cloud_max = 1, .cloud_speed = 1
#define FIRST_STROKE .size = 10, .height = 0.5, .falloff = 0.3

#endif
