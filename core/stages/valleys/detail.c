#include "core/stages/valleys/detail.h"

#include "core/foundations/base/random.h"
#include "core/stages/valleys/guide.h"

/* Of the mean distance of full detail from a level's heights. */
#define HOLLOW_DEPTH 1.5F

/* The steepest that the ground falls from a bank. */
#define STEEPEST_FALL 0.15F

static int count_guided_levels(const layer_stack *stack) {
    int level = 1;
    /* Regions have sharp edges at any spacing. */
    while (level < STREAM_LEVELS &&
           (stack_regions(stack) || stack_bounds(stack, guide_spacing(level)).omitted > 0))
        level++;
    return level;
}

layer_detail detail_measure(const ground *land, uint64_t seed) {
    layer_detail found = {.guided_levels = count_guided_levels(&land->stack)};
    for (size_t i = 0; i < land->stack.count; i++) {
        const stack_layer *layer = &land->stack.layers[i];
        found.kept |= layer->spec.type != PLANET_LAYER_PLATES && !layer->type->fine;
    }
    direction_batch points;
    layer_values full, coarse;
    for (size_t i = 0; i < BATCH; i++)
        batch_set(&points, i, random_direction(&seed));
    batch_seal(&points, BATCH);
    ground_evaluate(land, &points, 0, &full);
    for (int level = 0; found.kept && level <= CARVED_LEVELS; level++) {
        /* Features narrower than a few cells fall between a level's streams. */
        ground_evaluate(land, &points, 2 * guide_spacing(level), &coarse);
        for (size_t i = 0; i < BATCH; i++)
            found.hollows[level] +=
                HOLLOW_DEPTH * TRUE_RELIEF / BATCH * fabsf(full.height[i] - coarse.height[i]);
    }
    return found;
}

float detail_beside_water(float missing, float apart) {
    float most = max_f(apart, 0) * (missing > 0 ? DETAIL_RISE : STEEPEST_FALL);
    return missing * most / sqrtf(missing * missing + most * most + 1e-9F);
}
