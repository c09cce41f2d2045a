#include "core/stages/cover/biomes.h"

static planet_biome land_biome(const biome_table *table, const habitat *place,
                               const field_values *values, size_t i) {
    const climate_values *air = &values->air;
    if (snow_margin(values, i) > 0 && damp(air, i) > 0.5F)
        return PLANET_BIOME_ICE_CAP;
    if (air->summer[i] < 5 && values->ground.height[i] * METRES > 1500 && place->steep[i] > 0.2F)
        return PLANET_BIOME_PEAK;
    if (place->inland[i] < 1)
        return PLANET_BIOME_BEACH;
    if (bearable(air, i) < 0.5F || damp(air, i) <= 0.5F)
        return PLANET_BIOME_DESERT;
    return table_biome(table, table_locate(table, air->summer[i], air->moisture[i]));
}

void biomes_name(const paintbox *box, const habitat *place, size_t count, field_values *values) {
    for (size_t i = 0; i < count; i++) {
        water_kind kind = values->water.kind[i];
        values->biome[i] =
            (uint8_t)(kind == WATER_NONE    ? land_biome(box->palette.table, place, values, i)
                      : kind == WATER_LAKE  ? PLANET_BIOME_LAKE
                      : kind == WATER_RIVER ? PLANET_BIOME_RIVER
                      : values->air.summer[i] < ICE_LINE ? PLANET_BIOME_SEA_ICE
                                                         : PLANET_BIOME_OCEAN);
    }
}
