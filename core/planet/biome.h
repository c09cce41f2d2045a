/* Biomes. Part of planet.h. */
#ifndef CORE_PLANET_BIOME_H
#define CORE_PLANET_BIOME_H

/* The numbers are stored in meshes and maps: add to the end only. */
typedef enum planet_biome {
    PLANET_BIOME_OCEAN,
    PLANET_BIOME_BEACH,
    PLANET_BIOME_DESERT,
    PLANET_BIOME_SAVANNA,
    PLANET_BIOME_JUNGLE,
    PLANET_BIOME_PLAINS,
    PLANET_BIOME_FOREST,
    PLANET_BIOME_DARK_FOREST,
    PLANET_BIOME_ICE_FLOE,
    PLANET_BIOME_SNOW_PLAINS,
    PLANET_BIOME_SNOW_FOREST,
    PLANET_BIOME_PEAK,
    PLANET_BIOME_BARREN,
    PLANET_BIOME_LAKE,
    PLANET_BIOME_RIVER,
    PLANET_BIOME_SEA_ICE,
    PLANET_BIOME_ICE_CAP,
    PLANET_BIOME_TUNDRA,
    PLANET_BIOME_TAIGA,
    PLANET_BIOME_SHRUBLAND,
    PLANET_BIOME_LAVA,
    PLANET_BIOME_GAS,
    PLANET_BIOME_COUNT
} planet_biome;

typedef struct planet_biome_info {
    const char *name;
    uint8_t color[3]; /* sRGB, for legends */
} planet_biome_info;

extern const planet_biome_info planet_biomes[PLANET_BIOME_COUNT];

#endif
