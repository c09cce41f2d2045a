/* What a planet's seed makes of a layer's `rarity` and `spread`. Layers with one `seed` come, go
 * and vary together. */
#ifndef CORE_STAGES_TERRAIN_VARY_H
#define CORE_STAGES_TERRAIN_VARY_H

#include "core/planet.h"

bool layer_is_left_out(const planet_layer *layer, uint64_t seed);

/* It never has more or larger stamps, so its cost stays within the given layer's. */
planet_layer layer_varied(const planet_layer *layer, uint64_t seed);

#endif
