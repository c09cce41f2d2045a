/* Chooses places for cities from a fixed set of candidates. */
#include <stdlib.h>

#include "core/base/random.h"
#include "core/field/field.h"

enum { SITES_SIZE = 64, CANDIDATES = 6 * SITES_SIZE * SITES_SIZE };

/* Degrees, at the preset's own amplitude. */
#define STEEPEST 12.0

/* Radians: water this near counts, and sites are never nearer to each other than twice it. */
#define NEARBY 0.011

typedef struct candidate {
    vec3 up;
    float score;     /* 0 where no city could stand */
    float clearance; /* to the nearest site so far */
    uint32_t id;
    bool coastal, fresh_water;
} candidate;

typedef struct site_job {
    planet_field
        natural; /* with no strokes and the preset's amplitude, so that neither moves a site */
    candidate candidates[CANDIDATES];
} site_job;

static void look_around(const planet_field *field, const batch_subset *dry, candidate *candidates) {
    for (int way = 0; way < 6; way++) {
        direction_batch probes;
        field_values values;
        double sine, cosine;
        sin_cos_degrees(60 * way, &sine, &cosine);
        for (size_t i = 0; i < dry->points.count; i++) {
            vec3 up = batch_get(&dry->points, i), east = vec_east(up);
            batch_set(&probes, i,
                      vec_unit(vec_step(vec_step(up, east, NEARBY * cosine), vec_cross(up, east),
                                        NEARBY * sine)));
        }
        batch_seal(&probes, dry->points.count);
        field_evaluate(field, &(field_query){0x1p-10, PLANET_WATER_NONE, FIELD_SHAPE}, &probes,
                       &values);
        for (size_t i = 0; i < probes.count; i++) {
            candidates[dry->source[i]].coastal |= values.water.kind[i] == WATER_SEA;
            candidates[dry->source[i]].fresh_water |= values.water.kind[i] > WATER_SEA;
        }
    }
}

static void judge(const planet_field *field, const batch_subset *dry, candidate *candidates) {
    field_values values;
    vec3 normals[2][BATCH];
    field_evaluate(field, &(field_query){0, PLANET_WATER_NONE, FIELD_CLIMATE}, &dry->points,
                   &values);
    for (int wide = 0; wide < 2; wide++)
        field_normals(field, &(field_query){wide ? 0x1p-9 : 0, PLANET_WATER_NONE, FIELD_SHAPE},
                      &dry->points, normals[wide]);
    for (size_t i = 0; i < dry->points.count; i++) {
        candidate *each = &candidates[dry->source[i]];
        double slope =
            max_d(vec_angle(normals[0][i], each->up), vec_angle(normals[1][i], each->up));
        if (values.water.kind[i] != WATER_NONE || slope > STEEPEST ||
            field->palette.spec.barren == PLANET_BIOME_GAS)
            continue;
        each->coastal &= !field->palette.spec.lava_skin;
        each->fresh_water &= !field->palette.spec.lava_skin;
        float climate_score = bump(values.air.summer[i], 20, 30) *
                              (0.35F + 0.65F * smoothstep(0.05F, 0.45F, values.air.moisture[i]));
        each->score = (1.1F - (float)(slope / STEEPEST)) * (0.1F + climate_score) *
                      (each->coastal ? 3.0F : 1.0F) * (each->fresh_water ? 2.5F : 1.0F);
    }
}

static planet_status score_batch(void *data, size_t index) {
    site_job *job = data;
    candidate *candidates = &job->candidates[index * BATCH];
    uint64_t random = seed_numbered(seed_named(job->natural.world->seed, "sites"), index);
    direction_batch points;
    field_values values;
    batch_subset dry;
    float is_dry[BATCH];
    cube_jittered_batch(SITES_SIZE, index, &random, &points);
    field_evaluate(&job->natural, &(field_query){0x1p-8, PLANET_WATER_NONE, FIELD_SHAPE}, &points,
                   &values);
    for (size_t i = 0; i < BATCH; i++) {
        candidates[i] = (candidate){.up = batch_get(&points, i),
                                    .clearance = 2,
                                    .id = (uint32_t)(index * BATCH + i),
                                    .fresh_water = values.water.banks[i] > 0.02F};
        is_dry[i] = values.water.kind[i] == WATER_NONE ? 1 : 0;
    }
    if (batch_select(&points, is_dry, &dry) > 0) {
        look_around(&job->natural, &dry, candidates);
        judge(&job->natural, &dry, candidates);
    }
    return PLANET_OK;
}

/* The best of score and elbow room together; NULL when there is no room left. */
static candidate *next_site(candidate *candidates, size_t count, const candidate *last) {
    candidate *best = NULL;
    float best_worth = 0;
    for (candidate *each = candidates; each < candidates + count; each++) {
        if (last)
            each->clearance =
                min_f(each->clearance, (float)vec_length(vec_sub(each->up, last->up)));
        float room = min_f(each->clearance, 0.6F),
              worth = room > 2 * NEARBY ? each->score * room * room * room : 0;
        best = worth > best_worth ? each : best;
        best_worth = max_f(worth, best_worth);
    }
    return best;
}

static planet_status pick_sites(const planet_field *field, candidate *candidates, size_t wanted,
                                double spacing, planet_site *out, size_t *found) {
    size_t count = 0;
    for (size_t i = 0; i < CANDIDATES; i++)
        if (candidates[i].score > 0)
            candidates[count++] = candidates[i];
    planet_status status = PLANET_OK;
    for (const candidate *site = NULL;
         status == PLANET_OK && *found < wanted && (site = next_site(candidates, count, site));) {
        out[*found] = (planet_site){.id = site->id,
                                    .up = site->up,
                                    .coastal = site->coastal,
                                    .fresh_water = site->fresh_water};
        planet_sample *here = &out[*found].sample;
        status = planet_sample_points(field, &site->up, 1, 0, NULL, here);
        /* A stroke may have flooded it. */
        *found += here->water == 0;
        if (status == PLANET_OK && spacing > 0)
            status = planet_sample_points(field, &site->up, 1, spacing, NULL, here);
    }
    return status;
}

planet_status planet_sites_find(const planet_field *field, size_t wanted, double spacing,
                                const planet_runner *runner, planet_site *out, size_t *found) {
    *found = 0;
    site_job *job = planet_alloc(sizeof *job);
    if (!job)
        return PLANET_NO_MEMORY;
    job->natural = *field;
    job->natural.strokes.set.count = 0;
    job->natural.radius = 1;
    job->natural.relief = field->world->preset->amplitude;
    planet_status status = planet_run(runner, CANDIDATES / BATCH, score_batch, job);
    if (status == PLANET_OK)
        status = pick_sites(field, job->candidates, wanted, spacing, out, found);
    free(job);
    return status;
}
