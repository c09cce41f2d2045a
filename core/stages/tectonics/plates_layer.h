#ifndef CORE_STAGES_TECTONICS_PLATES_LAYER_H
#define CORE_STAGES_TECTONICS_PLATES_LAYER_H

#include "core/stages/terrain/layer.h"

extern const layer_type plates_layer;

/* With rivers, it leaves the small features to the stage that cuts their valleys. */
extern const layer_type broad_plates_layer;

#endif
