#include "core/planet.h"

const planet_biome_info planet_biomes[PLANET_BIOME_COUNT] = {
    [PLANET_BIOME_OCEAN] = {"ocean", {34, 82, 146}},
    [PLANET_BIOME_BEACH] = {"beach", {240, 226, 176}},
    [PLANET_BIOME_DESERT] = {"desert", {226, 190, 120}},
    [PLANET_BIOME_SAVANNA] = {"savanna", {184, 172, 82}},
    [PLANET_BIOME_JUNGLE] = {"jungle", {22, 128, 52}},
    [PLANET_BIOME_PLAINS] = {"plains", {148, 186, 96}},
    [PLANET_BIOME_FOREST] = {"forest", {70, 134, 64}},
    [PLANET_BIOME_DARK_FOREST] = {"dark_forest", {32, 84, 54}},
    [PLANET_BIOME_ICE_FLOE] = {"ice_floe", {190, 222, 240}},
    [PLANET_BIOME_SNOW_PLAINS] = {"snow_plains", {238, 242, 246}},
    [PLANET_BIOME_SNOW_FOREST] = {"snow_forest", {128, 162, 152}},
    [PLANET_BIOME_PEAK] = {"peak", {138, 126, 120}},
    [PLANET_BIOME_BARREN] = {"barren", {160, 140, 112}},
};
