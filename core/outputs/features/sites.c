/* Chooses places for cities from a fixed set of candidates. */
#include <stdlib.h>

#include "core/field/field.h"
#include "core/foundations/base/random.h"
#include "core/outputs/features/waterside.h"

enum { SITES_SIZE = 64, CANDIDATES = 6 * SITES_SIZE * SITES_SIZE };

/* Degrees, at the preset's own amplitude. */
#define STEEPEST 12.0

/* Radians: sites are never nearer to each other than twice this. To rough sites, water this near
 * counts. */
#define NEARBY 0.011

/* Candidates are scored at this spacing. Only those chosen are checked at full detail. */
#define JUDGING_SPACING 0x1p-8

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

static bool is_habitable(planet_biome biome) {
    return biome != PLANET_BIOME_ICE_CAP && biome != PLANET_BIOME_PEAK;
}

static double judging_spacing(const planet_field *field) {
    return max_d(JUDGING_SPACING, 2 * field->cheap_spacing);
}

static void look_around(const planet_field *field, const batch_subset *dry, candidate *candidates) {
    double reach = field->rough_sites ? NEARBY : WATERSIDE,
           spacing = max_d(0x1p-10, 2 * field->cheap_spacing);
    for (int way = 0; way < 6; way++) {
        direction_batch probes;
        field_values values;
        double sine, cosine;
        sin_cos_degrees(60 * way, &sine, &cosine);
        for (size_t i = 0; i < dry->points.count; i++) {
            vec3 up = batch_get(&dry->points, i), east = vec_east(up);
            batch_set(&probes, i,
                      vec_unit(vec_step(vec_step(up, east, reach * cosine), vec_cross(up, east),
                                        reach * sine)));
        }
        batch_seal(&probes, dry->points.count);
        field_evaluate(field, &(field_query){spacing, PLANET_WATER_NONE, FIELD_SHAPE}, &probes,
                       &values);
        for (size_t i = 0; i < probes.count; i++) {
            candidates[dry->source[i]].coastal |= values.water.kind[i] == WATER_SEA;
            candidates[dry->source[i]].fresh_water |=
                values.water.kind[i] > WATER_SEA || (!field->rough_sites && has_stream(&values, i));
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
        field_evaluate(field,
                       &(field_query){judging_spacing(field), PLANET_WATER_NONE, FIELD_SHAPE},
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
    field_evaluate(field,
                   &(field_query){judging_spacing(field), PLANET_WATER_NONE,
                                  field->rough_sites ? FIELD_CLIMATE : FIELD_COLOR},
                   &points, &values);
    for (size_t i = 0; i < BATCH; i++) {
        candidates[i] = (candidate){.up = batch_get(&points, i),
                                    .clearance = 2,
                                    .id = (uint32_t)(index * BATCH + i),
                                    .fresh_water = has_water && values.water.banks[i] > 0.02F};
        is_dry[i] = values.water.kind[i] == WATER_NONE &&
                            (field->rough_sites || is_habitable(values.biome[i]))
                        ? 1
                        : 0;
    }
    if (batch_select(&points, is_dry, &dry) == 0)
        return PLANET_OK;
    if (has_water)
        look_around(field, &dry, candidates);
    judge(field, &dry, &values, candidates);
    return PLANET_OK;
}

/* The best of score and elbow room together; NULL when there is no room left. Drops those that are
 * spent, or too near to `taken`, which may be NULL. */
static candidate *next_site(candidate *candidates, size_t *count, const vec3 *taken) {
    candidate *best = NULL;
    float best_worth = 0;
    for (candidate *each = candidates; each < candidates + *count;) {
        if (taken)
            each->clearance = min_f(each->clearance, (float)vec_length(vec_sub(each->up, *taken)));
        if (each->score == 0 || each->clearance <= 2 * NEARBY) {
            *each = candidates[--*count];
            continue;
        }
        float room = min_f(each->clearance, 0.6F), worth = each->score * room * room * room;
        best = worth > best_worth ? each : best;
        best_worth = max_f(worth, best_worth);
        each++;
    }
    return best;
}

static bool can_hold_a_city(const planet_field *field, const planet_sample *here) {
    return here->water == 0 && (field->rough_sites || is_habitable(here->biome));
}

/* Valleys are not merely scaled with the amplitude, so a place must suit at the real size too. */
static planet_status check_in_full(const planet_field *field, vec3 up, const planet_runner *runner,
                                   bool *suits) {
    const planet_field versions[] = {field_natural(field), field_lifelike(field)};
    planet_status status = PLANET_OK;
    *suits = true;
    for (int i = 0; *suits && i < (field->cheap_spacing > 0 ? 2 : 1); i++) {
        planet_sample here;
        status = planet_sample_points(&versions[i], &up, 1, 0, runner, &here);
        *suits = status == PLANET_OK && can_hold_a_city(field, &here) && here.slope <= STEEPEST;
    }
    return status;
}

static planet_status pick_sites(const planet_field *field, site_job *job, size_t wanted,
                                double spacing, const planet_runner *runner, planet_site *out,
                                size_t *found) {
    size_t count = CANDIDATES;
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
        bool suits;
        status = check_in_full(field, site->up, runner, &suits);
        last = site->up;
        taken = suits ? &last : NULL;
        site->score = 0;
        if (!taken)
            continue;
        status = planet_sample_points(field, &site->up, 1, 0, NULL, here);
        /* A stroke may have flooded it. */
        if (status != PLANET_OK || !can_hold_a_city(field, here))
            continue;
        if (!field->rough_sites)
            find_waterside(field, &out[*found]);
        ++*found;
        if (status == PLANET_OK && spacing > 0)
            status = planet_sample_points(field, &site->up, 1, spacing, NULL, here);
    }
    return status;
}

planet_status planet_sites_find(const planet_field *field, size_t wanted, double spacing,
                                const planet_runner *runner, planet_site *out, size_t *found) {
    *found = 0;
    if (isnan(spacing))
        return PLANET_INVALID;
    if (!field->has_ground)
        return PLANET_OK;
    site_job *job = planet_alloc(sizeof *job);
    if (!job)
        return PLANET_NO_MEMORY;
    job->natural = field_natural(field);
    planet_status status = planet_run(runner, CANDIDATES / BATCH, score_batch, job);
    if (status == PLANET_OK)
        status = pick_sites(field, job, wanted, spacing, runner, out, found);
    free(job);
    return status;
}
