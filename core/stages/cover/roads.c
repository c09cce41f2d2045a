#include "core/stages/cover/roads.h"

#include "core/foundations/base/ramps.h"

/* Worn asphalt, which shows against forest, sand and snow alike. */
#define PAVING 0x77736D

void roads_paint(size_t count, field_values *values) {
    memset(values->cover[PLANET_COVER_ROAD], 0, sizeof values->cover[0]);
    if (!has_any(values->paved, count))
        return;
    for (size_t i = 0; i < count; i++) {
        if (values->paved[i] == 0 || values->water.kind[i] != WATER_NONE)
            continue;
        float share = values->paved[i];
        for (int kind = 0; kind < PLANET_COVER_ROAD; kind++)
            values->cover[kind][i] *= 1 - share;
        values->cover[PLANET_COVER_ROAD][i] = share;
        values->glow[i] *= 1 - share;
        const float4 paving = color_from_hex(PAVING);
        for (int channel = 0; channel < 3; channel++)
            values->color[i][channel] = (uint8_t)(mix(values->color[i][channel], paving[channel],
                                                      share * (1 - values->water.wet[i])) +
                                                  0.5F);
    }
}
