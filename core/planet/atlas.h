/* The geography of a planet, from edition 2 on. Part of planet.h. */
#ifndef CORE_PLANET_ATLAS_H
#define CORE_PLANET_ATLAS_H

/* ASCII. One word of it is made up, and is in no other name on the planet, but that a basin has its
 * river's. */
typedef struct planet_name {
    char text[32];
} planet_name;

/* False in edition 1, which has none of what follows. */
bool planet_recipe_has_atlas(const planet_recipe *recipe);
bool planet_field_has_atlas(const planet_field *field);

/* In PLANET_MAP_BASIN. No two basins share one. */
void planet_basin_color(uint32_t basin, uint8_t color[3]);

#endif
