/* What any model of biomes and colour provides. */
#ifndef CORE_STAGES_CONTRACTS_SURFACE_H
#define CORE_STAGES_CONTRACTS_SURFACE_H

#include "core/foundations/kernel/kernel.h"
#include "core/stages/palette/palette.h"
#include "core/stages/values/values.h"

/* A palette, fitted to one planet. */
typedef struct paintbox {
    palette palette;
    bool has_sea;
    float shore, per_altitude, per_depth; /* from heights to the palette's shares */
} paintbox;

/* One batch to be painted. */
typedef struct paint_job {
    const paintbox *box;
    const void *state;
    const direction_batch *points;
    double spacing;
    planet_water water;
    bool dated; /* the climate is a month's */
    const noise_kernel *kernel;
} paint_job;

typedef struct surface_stage {
    size_t state_bytes; /* a field's; with none, there is no `prepare` */
    bool covers;        /* `paint` sets the cover too */
    void (*prepare)(void *state, const paintbox *box, uint64_t seed, const noise_kernel *kernel);
    /* Sets biome, colour, gloss and glow, from height, water, landform and climate. */
    void (*paint)(const paint_job *job, field_values *values);
    /* The colours of a separate surface for the sea, from the climate. Alpha is its opacity. */
    void (*paint_shell)(const paint_job *job, field_values *values);
} surface_stage;

#endif
