#include <stdlib.h>

#include "core/sphere/cube.h"
#include "core/world/world.h"

enum { SURVEY_SIZE = 48, SURVEY_CELLS = 6 * SURVEY_SIZE * SURVEY_SIZE };
_Static_assert(SURVEY_CELLS % BATCH == 0, "the survey is whole batches");

/* Far finer than the cells: detail that falls between them still counts in the shares. */
#define SURVEY_SPACING 0x1p-12

typedef struct survey {
    const layer_stack *stack;
    float heights[SURVEY_CELLS], areas[SURVEY_CELLS];
} survey;

static planet_status survey_batch(void *data, size_t index) {
    survey *self = data;
    direction_batch points;
    for (size_t i = 0; i < BATCH; i++) {
        double area;
        batch_set(&points, i, cube_cell(SURVEY_SIZE, index * BATCH + i, &area));
        self->areas[index * BATCH + i] = (float)area;
    }
    batch_seal(&points, BATCH);
    stack_evaluate(self->stack, &points, SURVEY_SPACING, &self->heights[index * BATCH]);
    return PLANET_OK;
}

/* The height that this share of the surface lies below, by narrowing a histogram twice. */
static float quantile(const survey *self, double share, double low, double high) {
    enum { BINS = 1024 };
    for (int pass = 0; pass < 2 && high > low; pass++) {
        double areas[BINS] = {0}, total = 0, per_height = BINS / (high - low);
        for (size_t i = 0; i < SURVEY_CELLS; i++) {
            areas[(int)clamp_d((self->heights[i] - low) * per_height, 0, BINS - 1)] +=
                self->areas[i];
            total += self->areas[i];
        }
        int bin = 0;
        for (double rest = share * total; bin < BINS - 1 && rest > areas[bin]; bin++)
            rest -= areas[bin];
        high = low + (bin + 1) / per_height;
        low += bin / per_height;
    }
    return (float)high;
}

planet_status world_survey(planet_world *world, const planet_recipe *recipe,
                           const planet_runner *runner) {
    survey *self = malloc(sizeof *self);
    if (!self)
        return PLANET_NO_MEMORY;
    self->stack = &world->stack;
    planet_status status = planet_run(runner, SURVEY_CELLS / BATCH, survey_batch, self);
    if (status == PLANET_OK) {
        float lowest = INFINITY, highest = -INFINITY;
        for (size_t i = 0; i < SURVEY_CELLS; i++) {
            lowest = min_f(lowest, self->heights[i]);
            highest = max_f(highest, self->heights[i]);
        }
        /* Extremes between the cells come from detail too fine for them. The field holds heights
         * to this range, so it is a guarantee and not an estimate. */
        layer_bounds bounds = stack_bounds(&world->stack, PI / 2 / SURVEY_SIZE);
        double margin = bounds.omitted + 0.05 * (highest - lowest);
        float floor = (float)max_d(bounds.low, lowest - margin);
        float ceiling = (float)min_d(bounds.high, highest + margin);

        world->has_sea = recipe->ocean != 0;
        world->sea_level = isnan(recipe->ocean) ? (float)recipe->sea_level
                           : recipe->ocean == 1 ? ceiling + 0.01F
                           : world->has_sea     ? quantile(self, recipe->ocean, lowest, highest)
                                                : 0;
        /* At the greatest amplitude, 0.5, a height of -2 is the planet's centre. */
        world->floor = max_f(floor - world->sea_level, -1.95F);
        world->ceiling = max_f(ceiling - world->sea_level, world->floor);
        world->lowest = max_f(lowest - world->sea_level, world->floor);
        world->highest = highest - world->sea_level;
    }
    free(self);
    return status;
}
