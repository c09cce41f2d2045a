#include "core/outputs/image/basins.h"

/* Of land that is in no basin. The sea is black, and every basin is lighter. */
enum { UNDRAINED_GREY = 40 };

/* Each step can be undone, so different numbers of 18 bits stay different. */
void planet_basin_color(uint32_t basin, uint8_t color[3]) {
    const uint32_t mask = (1U << 18) - 1;
    uint32_t bits = (basin + 1) * 162013U & mask;
    bits = (bits ^ bits >> 9) * 74329U & mask;
    for (int channel = 0; channel < 3; channel++)
        color[channel] = (uint8_t)(64 + 3 * (bits >> 6 * channel & 63));
}

void paint_basins(const planet_field *field, const direction_batch *points, double spacing,
                  const water_values *water, uint8_t *out) {
    float ashore[BATCH];
    for (size_t i = 0; i < points->count; i++) {
        ashore[i] = water->kind[i] != WATER_SEA;
        memset(&out[3 * i], water->kind[i] == WATER_SEA ? 0 : UNDRAINED_GREY, 3);
    }
    batch_subset land;
    uint32_t basins[BATCH];
    if (batch_select(points, ashore, &land) == 0)
        return;
    field_basins(field, &land.points, spacing, basins);
    for (size_t i = 0; i < land.points.count; i++)
        if (basins[i] != DRAIN_NONE)
            planet_basin_color(basins[i], &out[3 * (size_t)land.source[i]]);
}
