/* What any model of biomes and colour provides. */
#ifndef CORE_STAGES_CONTRACTS_SURFACE_H
#define CORE_STAGES_CONTRACTS_SURFACE_H

#include "core/stages/palette/palette.h"
#include "core/stages/values/values.h"

/* A palette, fitted to one planet. */
typedef struct paintbox {
    palette palette;
    bool has_sea;
    float shore, per_altitude, per_depth; /* from heights to the palette's shares */
} paintbox;

typedef struct surface_stage {
    /* Sets biome, colour, gloss and glow, from height, water and climate. */
    void (*paint)(const paintbox *box, planet_water water, size_t count, field_values *values);
    /* The colours of a separate surface for the sea, from the climate. Alpha is its opacity. */
    void (*paint_shell)(const paintbox *box, size_t count, field_values *values);
} surface_stage;

#endif
