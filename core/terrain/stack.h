/* The layers that together give a planet's raw height. */
#ifndef CORE_TERRAIN_STACK_H
#define CORE_TERRAIN_STACK_H

#include "core/terrain/layer.h"

enum { STACK_MAX = 8 };

typedef struct layer_stack {
    size_t count;
    const layer_spec *specs; /* borrowed */
    void *states[STACK_MAX];
} layer_stack;

/* Call stack_release whatever this returns. */
planet_status stack_init(layer_stack *stack, const layer_spec *specs, size_t count,
                         const layer_context *context);
void stack_release(layer_stack *stack);
size_t stack_bytes(const layer_stack *stack);

void stack_evaluate(const layer_stack *stack, const direction_batch *points, double spacing,
                    float *height);
layer_bounds stack_bounds(const layer_stack *stack, double spacing);

#endif
