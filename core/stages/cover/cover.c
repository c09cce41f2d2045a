#include "core/stages/cover/cover.h"

#include "core/stages/cover/lifelike.h"
#include "core/stages/cover/painted.h"
#include "core/stages/cover/patches.h"
#include "core/stages/cover/roads.h"
#include "core/stages/tint/tint.h"

static void prepare(void *state, const paintbox *box, uint64_t seed, const noise_kernel *kernel) {
    if (box->palette.spec.lifelike)
        patches_init(state, seed, kernel);
}

static void paint(const paint_job *job, field_values *values) {
    (job->box->palette.spec.lifelike ? lifelike_paint : painted_paint)(job, values);
    roads_paint(job->points->count, values);
}

static void paint_shell(const paint_job *job, field_values *values) {
    /* The tinted sea freezes by the summer. */
    for (size_t i = 0; i < job->points->count; i++)
        values->air.summer[i] = min_f(values->air.summer[i], values->air.chill[i]);
    (job->box->palette.spec.lifelike ? lifelike_paint_shell : tinted_surface.paint_shell)(job,
                                                                                          values);
}

const surface_stage covered_surface = {sizeof(fractal), true, prepare, paint, paint_shell};
