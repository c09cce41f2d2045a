#include "core/stages/valleys/country/detail.h"

#include "core/foundations/base/random.h"
#include "core/stages/valleys/country/guide.h"

/* Of the mean distance of full detail from a level's heights. */
#define HOLLOW_DEPTH 0.95F

/* Makes up for what the soft limits take from middling detail. */
#define MISSING_GAIN 1.1F

/* Detail that is far deeper than the hollows of so many levels before is a gorge, and is left. */
enum { GORGE_LEVELS = 4 };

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
    if (!found.kept)
        return found;
    direction_batch points;
    layer_values full, coarse;
    for (size_t i = 0; i < BATCH; i++)
        batch_set(&points, i, random_direction(&seed));
    batch_seal(&points, BATCH);
    ground_evaluate(land, &points, 0, &full);
    for (int level = 0; level <= RAISED_LEVELS; level++) {
        /* Features narrower than a few cells fall between a level's streams. */
        ground_evaluate(land, &points, 2 * guide_spacing(level), &coarse);
        for (size_t i = 0; i < BATCH; i++)
            found.hollows[level] +=
                HOLLOW_DEPTH * TRUE_RELIEF / BATCH * fabsf(full.height[i] - coarse.height[i]);
        if (found.hollows[level] > 0.25F * found.hollows[0])
            found.slope = max_f(found.slope, 16 * found.hollows[level] / cell_metres(level));
    }
    return found;
}

float detail_to_add(const layer_detail *self, float missing, float apart, float level, float rise) {
    level = clamp_f(level - GORGE_LEVELS, 0, RAISED_LEVELS - GORGE_LEVELS + 1);
    const float *hollows = &self->hollows[(int)level];
    float most = 6 * mix(hollows[0], hollows[1], level - (float)(int)level);
    return soft_limit(soft_limit(MISSING_GAIN * missing, most),
                      max_f(apart, 0) * (missing > 0 ? rise : 0.8F * rise));
}
