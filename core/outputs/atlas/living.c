#include "core/outputs/atlas/living.h"

/* Celsius. Trees and grain need a summer of about the first. */
#define COLDEST_SUMMER 9.0F
#define HOTTEST_MEAN 35.0F

/* The moisture at a desert's edge. */
#define DRIEST 0.17F

static float water_at(const field_values *values, size_t i) {
    return values->air.moisture[i] + values->water.banks[i];
}

static bool is_dry_land(const field_values *values, size_t i) {
    return values->water.kind[i] == WATER_NONE || values->water.kind[i] == WATER_RIVER;
}

bool is_habitable(const field_values *values, size_t i) {
    const climate_values *air = &values->air;
    planet_biome biome = values->biome[i];
    return is_dry_land(values, i) && air->viable[i] > 0.5F && air->summer[i] > COLDEST_SUMMER &&
           air->mean[i] < HOTTEST_MEAN && water_at(values, i) > DRIEST &&
           biome != PLANET_BIOME_ICE_CAP && biome != PLANET_BIOME_PEAK &&
           biome != PLANET_BIOME_BARREN && biome != PLANET_BIOME_LAVA;
}

float fertility_at(const field_values *values, size_t i) {
    const climate_values *air = &values->air;
    if (!is_dry_land(values, i))
        return 0;
    float warmth = smoothstep(COLDEST_SUMMER - 3, 20, air->summer[i]) *
                   smoothstep(HOTTEST_MEAN + 5, HOTTEST_MEAN - 8, air->mean[i]);
    /* Endless warm rain washes the goodness out of the soil. */
    float leached = 0.4F * smoothstep(1600, 3000, air->rain[i]) * smoothstep(15, 24, air->mean[i]);
    float soil =
        values->cover[PLANET_COVER_GRASS][i] + values->cover[PLANET_COVER_FOREST][i] +
        0.5F * (values->cover[PLANET_COVER_MARSH][i] + values->cover[PLANET_COVER_SOIL][i]);
    return air->viable[i] * warmth * smoothstep(0.08F, 0.55F, water_at(values, i)) * (1 - leached) *
           saturate(soil) * (1 - 0.8F * smoothstep(0.03F, 0.4F, steepness_at(values, i)));
}
