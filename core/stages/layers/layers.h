#ifndef CORE_STAGES_LAYERS_LAYERS_H
#define CORE_STAGES_LAYERS_LAYERS_H

#include "core/stages/terrain/layer.h"

extern const layer_type noise_layer, brushes_layer, cells_layer, craters_layer, heightmap_layer,
    bands_layer;

/* Edition 2's height map. */
extern const layer_type surveyed_map_layer;

#endif
