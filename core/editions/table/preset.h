/* A preset is data: defaults, layers, a climate and palettes. */
#ifndef CORE_EDITIONS_TABLE_PRESET_H
#define CORE_EDITIONS_TABLE_PRESET_H

#include "core/stages/contracts/climate.h"
#include "core/stages/palette/palette.h"

typedef struct preset {
    const char *description;
    planet_noise_spec main_noise;
    double amplitude;                /* which shows the relief from orbit */
    double real_radius, real_relief; /* metres: such a body's, and its normalised height of 1 */
    double ocean;
    double cloud_min; /* 0 for the usual */
    bool rivers;
    planet_layer layers[PRESET_LAYERS_MAX]; /* up to the first with no opacity */
    climate_spec climate;
    float warmth_spread, moisture_spread; /* the most that a seed shifts it, either way */
    size_t palette_count;
    const palette_spec *palettes; /* the seed picks one */
} preset;

#define PALETTES(list) .palette_count = COUNT_OF(list), .palettes = (list)

/* Begins a layer. What it leaves out is 0, not planet_layer_default's value. */
#define LAYER(kind, its_weight) CLAMPED_LAYER(kind, its_weight, NAN, NAN)
#define CLAMPED_LAYER(kind, its_weight, low, high)                                         \
    .type = PLANET_LAYER_##kind, .weight = (its_weight), .opacity = 1, .clamp_min = (low), \
    .clamp_max = (high)
#define FINE(name, its_weight, degrees, count)                                    \
    LAYER(FINE, its_weight), .pattern = PLANET_PATTERN_##name, .size = (degrees), \
                             .noise = {OCTAVES(count, 2, 0.5)}
#define OCTAVES(count, first, gain) \
    .octaves = (count), .frequency = (first), .lacunarity = 2, .persistence = (gain)
#define MASK(source, hidden, shown) .mask = {PLANET_MASK_##source, hidden, shown, 2}
#define BRUSH(name) (1U << PLANET_BRUSH_##name)

#endif
