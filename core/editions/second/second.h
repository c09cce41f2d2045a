#ifndef CORE_EDITIONS_SECOND_SECOND_H
#define CORE_EDITIONS_SECOND_SECOND_H

#include "core/editions/table/edition.h"
#include "core/foundations/base/earth.h"

extern const edition second_edition;

extern const preset second_earth, second_noise, second_classic, second_blank, second_sculpted,
    second_regions, second_toy, second_moon, second_desert, second_ice, second_lava, second_ocean,
    second_asteroid, second_gas, second_venus;

/* Earth's radius and relief, for presets that are worlds of its kind. */
#define EARTH_SIZED .real_radius = EARTH_RADIUS, .real_relief = TRUE_RELIEF

/* A layer that only lightens the ground where its mask lets it, or darkens it for `by` below 0. */
#define TONE(by) LAYER(NOISE, 0), .offset = 0.01, .shade = 100 * (by), .noise = {OCTAVES(1, 2, 0.5)}

#define NOISE_MASK(hidden, shown, frequency) .mask = {PLANET_MASK_NOISE, hidden, shown, frequency}

/* Two layers: gentle hills everywhere, and mountains that rise between two raw heights. */
#define HILL_COUNTRY(foot, top)                                            \
    {FINE(HUMMOCKS, 0.4, 0.3, 24)}, {                                      \
        FINE(HILLS, 1.15, 0.4, 24), MASK(HEIGHT, foot, top), .spread = 0.3 \
    }

/* Earth's sunlight and air. */
#define EARTHS_SKY .sunlight = 1, .pressure = 1

/* The climate's noise, which also mottles the ground. */
#define MOTTLE(first, gain) \
    .noise = {.octaves = 16, .frequency = (first), .lacunarity = 2.7, .persistence = (gain)}

#endif
