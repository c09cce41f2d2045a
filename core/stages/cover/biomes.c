#include "core/stages/cover/biomes.h"

/* A peak is colder than so many Celsius, higher than so many metres, and steeper than this. */
#define PEAK_SUMMER 5
#define PEAK_HEIGHT 1500
#define PEAK_SLOPE 0.2F

/* The nearest of `cells` that run evenly from `first` to `last`. */
static inline int nearest_cell(float value, float first, float last, int cells) {
    return (int)(ramp_up(first, last, value) * (float)(cells - 1) + 0.5F);
}

/* What overrules the table; PLANET_BIOME_OCEAN for nothing. */
static inline int special_biome(const habitat *place, const field_values *values, size_t i) {
    const climate_values *air = &values->air;
    float above_plants = min_f(
        PEAK_SUMMER - air->summer[i],
        min_f(values->ground.height[i] * TRUE_RELIEF - PEAK_HEIGHT, place->steep[i] - PEAK_SLOPE));
    int biome =
        min_f(bearable(air, i), damp(air, i)) < 0.5F ? PLANET_BIOME_DESERT : PLANET_BIOME_OCEAN;
    biome = place->inland[i] < 1 ? PLANET_BIOME_BEACH : biome;
    biome = above_plants > 0 ? PLANET_BIOME_PEAK : biome;
    return min_f(snow_margin(air, i), damp(air, i) - 0.5F) > 0 ? PLANET_BIOME_ICE_CAP : biome;
}

static void classify(const biome_table *restrict table, const habitat *restrict place, size_t count,
                     field_values *restrict values) {
    int special[BATCH], row[BATCH], column[BATCH];
    for (size_t i = 0; i < count; i++) {
        special[i] = special_biome(place, values, i);
        row[i] = nearest_cell(values->air.summer[i], table->coldest, table->hottest, table->rows);
        column[i] =
            nearest_cell(values->air.moisture[i], table->driest, table->wettest, table->columns);
    }
    for (size_t i = 0; i < count; i++)
        values->biome[i] =
            (uint8_t)(special[i] ? special[i] : (int)table->cells[row[i]][column[i]].biome);
}
BUILD_WIDE(classify,
           (const biome_table *restrict table, const habitat *restrict place, size_t count,
            field_values *restrict values),
           (table, place, count, values))

void biomes_of_land(const biome_table *table, const habitat *place, size_t count,
                    field_values *values) {
    WIDE(place->kernel, classify)(table, place, count, values);
}

void biomes_of_water(size_t count, field_values *restrict values) {
    for (size_t i = 0; i < count; i++) {
        uint8_t kind = values->water.kind[i], biome = values->biome[i],
                sea = values->air.chill[i] < ICE_LINE ? PLANET_BIOME_SEA_ICE : PLANET_BIOME_OCEAN;
        biome = kind == WATER_SEA ? sea : biome;
        biome = kind == WATER_LAKE ? PLANET_BIOME_LAKE : biome;
        values->biome[i] = kind == WATER_RIVER ? PLANET_BIOME_RIVER : biome;
    }
}
