#include "core/stages/cover/cover.h"

#include "core/stages/cover/colors.h"
#include "core/stages/cover/painted.h"
#include "core/stages/cover/shares.h"
#include "core/stages/tint/tint.h"

static void prepare(void *state, const paintbox *box, uint64_t seed, const noise_kernel *kernel) {
    (void)box;
    patches_init(state, seed, kernel);
}

static void paint(const paint_job *job, field_values *values) {
    size_t count = job->points->count;
    habitat place;
    habitat_survey(job->box, count, values, &place);
    tinted_surface.paint(job, values);
    if (!job->box->palette.spec.lifelike || job->box->palette.users_land) {
        shares_of_painted(&place, count, values);
        return;
    }
    patches noise;
    rgb_batch colors;
    patches_evaluate(job->state, job->points, job->spacing, &noise);
    shares_of_land(&place, &noise, count, values);
    colors_of_land(&place, &noise, count, values, &colors);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *tint = values->color[i];
        if (!job->box->palette.users_biomes[values->biome[i]])
            color_to_bytes(
                mix4(rgb_at(&colors, i), (float4){tint[0], tint[1], tint[2]}, values->water.wet[i]),
                values->color[i]);
    }
}

static void paint_shell(const paint_job *job, field_values *values) {
    tinted_surface.paint_shell(job, values);
}

const surface_stage covered_surface = {sizeof(fractal), true, prepare, paint, paint_shell};
