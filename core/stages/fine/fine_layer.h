/* Ground to stand on: features whose slopes are true to life at any amplitude. The layer leaves its
 * heights in MARK_FINE, and they are laid on after the sea and the rivers have been found. */
#ifndef CORE_STAGES_FINE_FINE_LAYER_H
#define CORE_STAGES_FINE_FINE_LAYER_H

#include "core/stages/terrain/layer.h"

extern const layer_type fine_layer;

#endif
