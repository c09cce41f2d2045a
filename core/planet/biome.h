/* Biomes and ground cover. Part of planet.h. */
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

/* What lies on the ground, from edition 2 on. */
typedef enum planet_cover {
    PLANET_COVER_ROCK,
    PLANET_COVER_SCREE, /* and gravel */
    PLANET_COVER_SAND,
    PLANET_COVER_SOIL,  /* bare earth, mud and salt */
    PLANET_COVER_GRASS, /* and heath, moss and scrub */
    PLANET_COVER_FOREST,
    PLANET_COVER_MARSH,
    PLANET_COVER_SNOW, /* and ice */
    PLANET_COVER_ROAD,
    PLANET_COVER_COUNT
} planet_cover;

extern const char *const planet_cover_names[PLANET_COVER_COUNT];

#endif
