#include "core/stages/terrain/ground.h"

#include <stdlib.h>
#include <string.h>

#include "core/foundations/base/quantile.h"
#include "core/foundations/sphere/cube.h"

enum { SURVEY_SIZE = 48, SURVEY_CELLS = 6 * SURVEY_SIZE * SURVEY_SIZE };

typedef struct survey {
    const layer_stack *stack;
    float heights[SURVEY_CELLS], areas[SURVEY_CELLS];
} survey;

static planet_status survey_batch(void *data, size_t index) {
    survey *self = data;
    direction_batch points;
    layer_values values;
    cube_cell_batch(SURVEY_SIZE, index, &points, &self->areas[index * BATCH]);
    stack_evaluate(self->stack, &points, SURVEY_SPACING, &values);
    memcpy(&self->heights[index * BATCH], values.height, sizeof values.height);
    return PLANET_OK;
}

/* Level ground floods all at once. The sea stops clear of it, on the side nearer to the share. */
static float level_for_share(const survey *seen, double share) {
    const float thin = 2e-5F, clear = 2e-3F;
    float level = weighted_quantile(seen->heights, seen->areas, SURVEY_CELLS, share);
    double total = 0, below = 0, awash = 0;
    for (size_t i = 0; i < SURVEY_CELLS; i++) {
        total += seen->areas[i];
        below += seen->heights[i] < level - thin ? seen->areas[i] : 0;
        awash += fabsf(seen->heights[i] - level) <= thin ? seen->areas[i] : 0;
    }
    if (awash < 0.02 * total)
        return level;
    return share * total < below + awash / 2 ? level - clear : level + clear;
}

/* The sea shrinks into its deepest basins. Once it is gone, heights are from its old level. */
static void boil_off(ground *self, const survey *seen) {
    double total = 0, flooded = 0;
    for (size_t i = 0; i < SURVEY_CELLS; i++) {
        total += seen->areas[i];
        flooded += seen->heights[i] < self->sea_level ? seen->areas[i] : 0;
    }
    self->has_sea = self->water_kept > 0;
    if (self->has_sea)
        self->sea_level = level_for_share(seen, self->water_kept * flooded / total);
}

static void set_levels(ground *self, const survey *seen, const planet_recipe *recipe) {
    float lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < SURVEY_CELLS; i++) {
        lowest = min_f(lowest, seen->heights[i]);
        highest = max_f(highest, seen->heights[i]);
    }
    /* Extremes between the cells come from detail too fine for them. Heights are held to this
     * range, so it is a guarantee and not an estimate. */
    layer_bounds bounds = stack_bounds(&self->stack, PI / 2 / SURVEY_SIZE);
    double margin = bounds.omitted + 0.05 * (highest - lowest);
    float floor = (float)max_d(bounds.low, lowest - margin);
    float ceiling = (float)min_d(bounds.high, highest + margin);

    self->has_sea = recipe->ocean != 0;
    self->sea_level = isnan(recipe->ocean) ? (float)recipe->sea_level
                      : recipe->ocean == 1 ? ceiling + 0.01F
                      : self->has_sea      ? level_for_share(seen, recipe->ocean)
                                           : 0;
    if (self->has_sea && self->water_kept < 1)
        boil_off(self, seen);

    self->floor = max_f(floor - self->sea_level, DEEPEST);
    self->ceiling = max_f(ceiling - self->sea_level, self->floor);
    self->lowest = max_f(lowest - self->sea_level, self->floor);
    self->highest = highest - self->sea_level;
}

planet_status ground_survey(ground *self, const planet_recipe *recipe, float water_kept,
                            const planet_runner *runner) {
    survey *seen = malloc(sizeof *seen);
    if (!seen)
        return PLANET_NO_MEMORY;
    seen->stack = &self->stack;
    self->water_kept = water_kept;
    planet_status status = planet_run(runner, SURVEY_CELLS / BATCH, survey_batch, seen);
    if (status == PLANET_OK)
        set_levels(self, seen, recipe);
    free(seen);
    return status;
}

void ground_evaluate(const ground *self, const direction_batch *points, double spacing,
                     layer_values *out) {
    stack_evaluate(&self->stack, points, spacing, out);
    float sea_level = self->sea_level, floor = self->floor, ceiling = self->ceiling;
    for (size_t i = 0; i < points->count; i++)
        out->height[i] = clamp_f(out->height[i] - sea_level, floor, ceiling);
}
