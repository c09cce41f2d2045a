/* An edition is a table. Once released, nothing that it names may change its results. */
#ifndef CORE_EDITIONS_TABLE_EDITION_H
#define CORE_EDITIONS_TABLE_EDITION_H

#include "core/editions/table/preset.h"

typedef struct edition {
    const preset *presets[PLANET_PRESET_COUNT];

    /* Defaults. Ids are deltas from them. */
    planet_recipe recipe;       /* but for what its preset supplies */
    const planet_layer *layers; /* one for each planet_layer_type */
    planet_stroke stroke;
    double (*amplitude)(const preset *body, double radius); /* NULL for the preset's at any size */

    /* Stages, in the order that they run. */
    const climate_stage *climate;
} edition;

#endif
