#include "core/terrain/stack.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/random.h"

planet_status stack_init(layer_stack *stack, const layer_spec *specs, size_t count,
                         const layer_context *context) {
    *stack = (layer_stack){.count = count, .specs = specs};
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < count && status == PLANET_OK; i++) {
        layer_context own = *context;
        own.seed = seed_numbered(context->seed, i);
        stack->states[i] = calloc(1, specs[i].type->state_bytes);
        status = stack->states[i] ? specs[i].type->prepare(stack->states[i], &specs[i], &own)
                                  : PLANET_NO_MEMORY;
    }
    return status;
}

void stack_release(layer_stack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        free(stack->states[i]);
}

size_t stack_bytes(const layer_stack *stack) {
    size_t bytes = 0;
    for (size_t i = 0; i < stack->count; i++)
        bytes += stack->specs[i].type->state_bytes;
    return bytes;
}

static bool is_masked(const layer_spec *spec) {
    return spec->mask_from != spec->mask_to;
}

/* Evaluates the layer only where its mask lets it through. */
static void add_masked(const layer_spec *spec, const void *state, const direction_batch *points,
                       double spacing, float *height) {
    float mask[BATCH], value[BATCH];
    uint16_t source[BATCH];
    direction_batch open;
    size_t count = 0;
    for (size_t i = 0; i < points->count; i++)
        mask[i] = smoothstep(spec->mask_from, spec->mask_to, height[i]);
    for (size_t i = 0; i < points->count; i++)
        if (mask[i] > 0) {
            batch_set(&open, count, batch_get(points, i));
            source[count++] = (uint16_t)i;
        }
    batch_seal(&open, count);
    spec->type->evaluate(state, &open, spacing, value);
    for (size_t i = 0; i < count; i++)
        height[source[i]] += (value[i] * spec->weight + spec->offset) * mask[source[i]];
}

void stack_evaluate(const layer_stack *stack, const direction_batch *points, double spacing,
                    float *height) {
    memset(height, 0, points->count * sizeof *height);
    for (size_t layer = 0; layer < stack->count; layer++) {
        const layer_spec *spec = &stack->specs[layer];
        if (is_masked(spec)) {
            add_masked(spec, stack->states[layer], points, spacing, height);
            continue;
        }
        float value[BATCH], weight = spec->weight, offset = spec->offset;
        spec->type->evaluate(stack->states[layer], points, spacing, value);
        for (size_t i = 0; i < points->count; i++)
            height[i] += value[i] * weight + offset;
    }
}

layer_bounds stack_bounds(const layer_stack *stack, double spacing) {
    layer_bounds total = {0};
    for (size_t layer = 0; layer < stack->count; layer++) {
        const layer_spec *spec = &stack->specs[layer];
        layer_bounds own = spec->type->bounds(stack->states[layer], spacing);
        double low = min_d(own.low * spec->weight, own.high * spec->weight) + spec->offset;
        double high = max_d(own.low * spec->weight, own.high * spec->weight) + spec->offset;
        if (is_masked(spec)) {
            /* An error in the height below moves the mask, whose steepest slope is 1.5. */
            double shift = 1.5 * total.omitted / fabs((double)spec->mask_to - spec->mask_from);
            total.omitted += min_d(shift, 1) * max_d(-low, high);
            low = min_d(low, 0);
            high = max_d(high, 0);
        }
        total.low += low;
        total.high += high;
        total.omitted += own.omitted * fabs((double)spec->weight);
    }
    return total;
}
