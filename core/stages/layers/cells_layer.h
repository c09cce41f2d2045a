#ifndef CORE_STAGES_LAYERS_CELLS_LAYER_H
#define CORE_STAGES_LAYERS_CELLS_LAYER_H

#include "core/foundations/lookup/voronoi.h"
#include "core/stages/terrain/stack.h"

/* The regions of a stack's last cells layer; NULL if it has none. */
const voronoi *stack_regions(const layer_stack *stack);

#endif
