/* Edition 1's sites: chosen from a fixed set of candidates, with flags that are guesses. */
#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/outputs/features/candidates.h"

/* Candidates are scored at this spacing. Only those chosen are checked at full detail. */
#define JUDGING_SPACING 0x1p-8

typedef struct site_job {
    planet_field
        natural; /* with no strokes and the preset's amplitude, so that neither moves a site */
    candidate candidates[SCATTERED];
} site_job;

static void look_around(const planet_field *field, const batch_subset *dry, candidate *candidates) {
    for (int way = 0; way < 6; way++) {
        direction_batch probes;
        field_values values;
        for (size_t i = 0; i < dry->points.count; i++)
            batch_set(&probes, i, place_beside(batch_get(&dry->points, i), NEARBY, 60 * way));
        batch_seal(&probes, dry->points.count);
        field_evaluate(field, &(field_query){0x1p-10, PLANET_WATER_NONE, FIELD_SHAPE}, &probes,
                       &values);
        for (size_t i = 0; i < probes.count; i++) {
            candidates[dry->source[i]].coastal |= values.water.kind[i] == WATER_SEA;
            candidates[dry->source[i]].fresh_water |= values.water.kind[i] > WATER_SEA;
        }
    }
}

/* In degrees, from the ground a little east and a little north of each place. */
static void find_slopes(const planet_field *field, const batch_subset *dry, const float *heights,
                        float *slopes) {
    double squares[BATCH] = {0};
    for (int northward = 0; northward < 2; northward++) {
        direction_batch probes;
        field_values values;
        for (size_t i = 0; i < dry->points.count; i++) {
            vec3 up = batch_get(&dry->points, i), east = vec_east(up);
            batch_set(
                &probes, i,
                vec_unit(vec_step(up, northward ? vec_cross(up, east) : east, JUDGING_SPACING)));
        }
        batch_seal(&probes, dry->points.count);
        field_evaluate(field, &(field_query){JUDGING_SPACING, PLANET_WATER_NONE, FIELD_SHAPE},
                       &probes, &values);
        for (size_t i = 0; i < probes.count; i++) {
            double rise = (values.ground.height[i] - heights[dry->source[i]]) * field->relief;
            squares[i] += rise * rise;
        }
    }
    for (size_t i = 0; i < dry->points.count; i++)
        slopes[i] = (float)atan2_degrees(sqrt(squares[i]), JUDGING_SPACING);
}

static void judge(const planet_field *field, const batch_subset *dry, const field_values *values,
                  candidate *candidates) {
    float slopes[BATCH];
    find_slopes(field, dry, values->ground.height, slopes);
    for (size_t i = 0; i < dry->points.count; i++) {
        size_t at = dry->source[i];
        candidate *each = &candidates[at];
        if (slopes[i] > STEEPEST)
            continue;
        float climate_score = bump(values->air.summer[at], 20, 30) *
                              (0.35F + 0.65F * smoothstep(0.05F, 0.45F, values->air.moisture[at]));
        each->score = (1.1F - (float)(slopes[i] / STEEPEST)) * (0.1F + climate_score) *
                      (each->coastal ? 3.0F : 1.0F) * (each->fresh_water ? 2.5F : 1.0F);
    }
}

static planet_status score_batch(void *data, size_t index) {
    site_job *job = data;
    const planet_field *field = &job->natural;
    candidate *candidates = &job->candidates[index * BATCH];
    uint64_t random = seed_numbered(seed_named(field->seed, "sites"), index);
    bool has_water = field->has_water;
    direction_batch points;
    field_values values;
    batch_subset dry;
    float is_dry[BATCH];
    cube_jittered_batch(SITES_SIZE, index, &random, &points);
    field_evaluate(field, &(field_query){JUDGING_SPACING, PLANET_WATER_NONE, FIELD_CLIMATE},
                   &points, &values);
    for (size_t i = 0; i < BATCH; i++) {
        candidates[i] = (candidate){.up = batch_get(&points, i),
                                    .clearance = 2,
                                    .id = (uint32_t)(index * BATCH + i),
                                    .fresh_water = has_water && values.water.banks[i] > 0.02F};
        is_dry[i] = values.water.kind[i] == WATER_NONE;
    }
    if (batch_select(&points, is_dry, &dry) == 0)
        return PLANET_OK;
    if (has_water)
        look_around(field, &dry, candidates);
    judge(field, &dry, &values, candidates);
    return PLANET_OK;
}

static planet_status pick_sites(const planet_field *field, site_job *job, size_t wanted,
                                double spacing, const planet_runner *runner, planet_site *out,
                                size_t *found) {
    size_t count = SCATTERED;
    planet_status status = PLANET_OK;
    vec3 last;
    const vec3 *taken = NULL;
    for (candidate *site; status == PLANET_OK && *found < wanted &&
                          (site = next_site(job->candidates, &count, taken));) {
        out[*found] = (planet_site){.id = site->id,
                                    .up = site->up,
                                    .coastal = site->coastal,
                                    .fresh_water = site->fresh_water};
        planet_sample *here = &out[*found].sample;
        status = planet_sample_points(&job->natural, &site->up, 1, 0, runner, here);
        last = site->up;
        taken = status == PLANET_OK && here->water == 0 && here->slope <= STEEPEST ? &last : NULL;
        site->score = 0;
        if (!taken)
            continue;
        status = planet_sample_points(field, &site->up, 1, 0, NULL, here);
        /* A stroke may have flooded it. */
        if (status != PLANET_OK || here->water != 0)
            continue;
        ++*found;
        if (spacing > 0)
            status = planet_sample_points(field, &site->up, 1, spacing, NULL, here);
    }
    return status;
}

planet_status rough_sites_find(const planet_field *field, size_t wanted, double spacing,
                               const planet_runner *runner, planet_site *out, size_t *found) {
    site_job *job = planet_alloc(sizeof *job);
    if (!job)
        return PLANET_NO_MEMORY;
    job->natural = field_natural(field);
    planet_status status = planet_run(runner, SCATTERED / BATCH, score_batch, job);
    if (status == PLANET_OK)
        status = pick_sites(field, job, wanted, spacing, runner, out, found);
    free(job);
    return status;
}
