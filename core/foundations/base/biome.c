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
    [PLANET_BIOME_LAKE] = {"lake", {62, 130, 190}},
    [PLANET_BIOME_RIVER] = {"river", {84, 160, 214}},
    [PLANET_BIOME_SEA_ICE] = {"sea_ice", {208, 226, 236}},
    [PLANET_BIOME_ICE_CAP] = {"ice_cap", {252, 253, 255}},
    [PLANET_BIOME_TUNDRA] = {"tundra", {150, 152, 124}},
    [PLANET_BIOME_TAIGA] = {"taiga", {58, 104, 86}},
    [PLANET_BIOME_SHRUBLAND] = {"shrubland", {190, 168, 112}},
    [PLANET_BIOME_LAVA] = {"lava", {240, 92, 24}},
    [PLANET_BIOME_GAS] = {"gas", {214, 184, 160}},
};

const char *const planet_cover_names[PLANET_COVER_COUNT] = {
    "rock", "scree", "sand", "soil", "grass", "forest", "marsh", "snow", "road"};
