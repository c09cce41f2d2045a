/* The layers that together give a planet's raw height. */
#ifndef CORE_STAGES_TERRAIN_STACK_H
#define CORE_STAGES_TERRAIN_STACK_H

#include "core/foundations/noise/fractal.h"
#include "core/stages/terrain/layer.h"

enum { PRESET_LAYERS_MAX = 16 };

typedef struct stack_layer {
    planet_layer spec;
    const layer_type *type;
    void *state;
    fractal *mask_noise; /* NULL unless the mask is noise */
    float mask_from, mask_to;
} stack_layer;

/* Starts zeroed. */
typedef struct layer_stack {
    size_t count, bytes;
    size_t offered; /* with those that the seed left out */
    stack_layer layers[PRESET_LAYERS_MAX + 1 + PLANET_LAYERS_MAX];
} layer_stack;

/* Call stack_release whatever this returns. */
planet_status stack_push(layer_stack *stack, const planet_layer *given, const layer_type *type,
                         const stage_context *context);
void stack_release(layer_stack *stack);

void stack_evaluate(const layer_stack *stack, const direction_batch *points, double spacing,
                    layer_values *out);
layer_bounds stack_bounds(const layer_stack *stack, double spacing);

/* Of MARK_FINE, which the others leave out. */
layer_bounds stack_fine_bounds(const layer_stack *stack, double spacing);

/* The raw height of the last coast that a user drew; NaN if there is none. */
double stack_shore(const layer_stack *stack);

/* Of the last layer that has any; NULL if none has. */
const voronoi *stack_regions(const layer_stack *stack);

#endif
