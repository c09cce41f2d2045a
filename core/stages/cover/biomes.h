#ifndef CORE_STAGES_COVER_BIOMES_H
#define CORE_STAGES_COVER_BIOMES_H

#include "core/stages/cover/habitat.h"

/* Celsius in summer, below which water stays frozen. */
#define ICE_LINE (-1.9F)

/* Of a lifelike planet. They follow the climate, and have none of the cover's patches. */
void biomes_of_land(const biome_table *table, const habitat *place, size_t count,
                    field_values *values);

/* Replaces those where there is water. */
void biomes_of_water(size_t count, field_values *values);

#endif
