#include "core/outputs/terrain/grid.h"

#include <stdlib.h>

#include "core/outputs/image/projection.h"

/* A task is a square of about this side, whose points share the working out of their valleys. */
enum { BLOCK = 64 };

typedef struct grid_job {
    const terrain_grid *grid;
    const planet_field *field;
    map_frame frame;
    field_query query;
    int blocks; /* along a side */
} grid_job;

static void store_samples(const grid_job *job, const field_values *values, size_t first, int count,
                          grid_sample *out) {
    for (size_t i = first; i < first + (size_t)count; i++, out++) {
        *out = (grid_sample){.ground = (float)(values->ground.height[i] * job->field->relief),
                             .top = (float)(field_top(values, i) * job->field->relief)};
        if (job->query.stage < FIELD_COLOR)
            continue;
        memcpy(out->color, values->color[i], sizeof out->color);
        out->clear = values->gloss[i] > 0.5F && values->glow[i] == 0;
    }
}

static int block_start(const grid_job *job, size_t number) {
    return (int)number * (job->grid->width + 2) / job->blocks - 1;
}

static planet_status sample_block(void *data, size_t index) {
    const grid_job *job = data;
    size_t across = index % (size_t)job->blocks, down = index / (size_t)job->blocks;
    int left = block_start(job, across), columns = block_start(job, across + 1) - left,
        end = block_start(job, down + 1);
    for (int row = block_start(job, down), rows; row < end; row += rows) {
        direction_batch points;
        field_values values;
        rows = min_i(BATCH / columns, end - row);
        points.count = 0;
        for (int i = 0; i < rows; i++)
            map_frame_add(&job->frame, row + i, left, columns, &points);
        batch_seal(&points, points.count);
        field_evaluate(job->field, &job->query, &points, &values);
        for (int i = 0; i < rows; i++)
            store_samples(job, &values, (size_t)i * (size_t)columns, columns,
                          terrain_grid_at(job->grid, row + i, left));
    }
    return PLANET_OK;
}

planet_status terrain_grid_sample(terrain_grid *self, const planet_field *field,
                                  const planet_map_spec *spec, bool colors,
                                  const planet_runner *runner) {
    *self = (terrain_grid){spec->width, spec->window.size, NULL};
    if (spec->projection != PLANET_PROJECTION_LOCAL || spec->piece ||
        !map_spec_is_valid(spec, field->radius))
        return PLANET_INVALID;
    size_t side = (size_t)spec->width + 2;
    grid_job job = {
        .grid = self,
        .field = field,
        .query = {field_spacing(field, spec->spacing),
                  spec->water == PLANET_WATER_NONE ? PLANET_WATER_NONE : PLANET_WATER_FLAT,
                  colors ? FIELD_COLOR : FIELD_SHAPE},
        .blocks = (int)divide_up(side, BLOCK)};
    self->samples = planet_alloc(side * side * sizeof *self->samples);
    planet_status status =
        self->samples ? map_frame_init(&job.frame, spec, field->radius) : PLANET_NO_MEMORY;
    if (status == PLANET_OK)
        status = planet_run(runner, (size_t)job.blocks * (size_t)job.blocks, sample_block, &job);
    free(job.frame.columns);
    return status;
}
