/* A preset is data: defaults, layers, a climate and a palette. */
#ifndef CORE_PRESETS_PRESET_H
#define CORE_PRESETS_PRESET_H

#include "core/climate/climate.h"
#include "core/surface/palette.h"
#include "core/terrain/stack.h"

typedef struct preset {
    const char *description;
    planet_noise_spec main_noise;
    double amplitude, ocean;
    bool rivers;
    planet_layer layers[PRESET_LAYERS_MAX]; /* up to the first with no opacity */
    climate_spec climate;
    palette_spec palette;
    uint32_t atmosphere_color;
} preset;

extern const preset preset_noise, preset_classic, preset_earth;

const preset *preset_for(planet_preset name);
size_t preset_layer_count(const preset *self);
bool recipe_is_valid(const planet_recipe *recipe);

/* Ramps that several presets share. */
#define BLUE_SEA                                                        \
    {                                                                   \
        {0, 0x4FA6BE, 0}, {0.05F, 0x2F7FB0, 0}, {0.25F, 0x1F5896, 0}, { \
            1, 0x16366E, 0                                              \
        }                                                               \
    }
#define SANDY_FLOOR                                                     \
    {                                                                   \
        {0, 0xD6C8A0, 0}, {0.12F, 0x9C9A86, 0}, {0.45F, 0x586470, 0}, { \
            1, 0x2A3444, 0                                              \
        }                                                               \
    }

#endif
