/* Candidates are scattered evenly, and lie along the great rivers too. Each is scored by its
 * fertility, its water, and how much of the country round it is land: that favours bays over capes,
 * and puts the first sites where even a coarse board has land. */
#include "core/outputs/features/prospects.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/outputs/atlas/living.h"
#include "core/outputs/atlas/survey.h"
#include "core/outputs/features/waterside.h"

/* Radians: 170 km at Earth's size. */
#define HINTERLAND 0.027

/* Radians from a river at which its banks are judged: 6 km. */
#define OFF_THE_WATER 0.001

enum { NEAR_PROBES = 6, FAR_PROBES = 10 };

/* Cubic metres a second in a river that counts as wholly great. */
#define GREAT_FLOW 4000.0F

typedef struct scouting {
    prospects *out;
    const planet_field *field;
    uint32_t *drains; /* those that carry a great river */
    size_t drain_count;
    float *tributaries; /* for each drain, the flow of the greatest river that ends at it */
} scouting;

static void evaluate(const planet_field *field, field_stage stage, const direction_batch *points,
                     field_values *values) {
    field_evaluate(field, &(field_query){NODE_SPACING, PLANET_WATER_NONE, stage}, points, values);
}

static void probe_round(const planet_field *field, const direction_batch *middles, double reach,
                        double degrees, direction_batch *probes, field_values *values) {
    for (size_t i = 0; i < middles->count; i++)
        batch_set(probes, i, place_beside(batch_get(middles, i), reach, degrees));
    batch_seal(probes, middles->count);
    evaluate(field, FIELD_SHAPE, probes, values);
}

/* Moves those that are near the sea to about where the coast is. */
static void find_coasts(const scouting *self, batch_subset *dry, const float *heights,
                        candidate *batch) {
    float deepest[BATCH] = {0};
    for (int way = 0; self->field->has_water && way < NEAR_PROBES; way++) {
        direction_batch probes;
        field_values values;
        probe_round(self->field, &dry->points, SEA_NEAR, 360.0 / NEAR_PROBES * way, &probes,
                    &values);
        for (size_t i = 0; i < probes.count; i++) {
            candidate *each = &batch[dry->source[i]];
            if (values.water.kind[i] != WATER_SEA || values.ground.height[i] >= deepest[i] ||
                each->id >= SCATTERED)
                continue;
            deepest[i] = values.ground.height[i];
            each->coastal = true;
            self->out->by_id[each->id].offshore = batch_get(&probes, i);
        }
    }
    for (size_t i = 0; i < dry->points.count; i++) {
        candidate *each = &batch[dry->source[i]];
        if (!each->coastal)
            continue;
        float height = max_f(heights[dry->source[i]], 0),
              share = deepest[i] < 0 ? height / (height - deepest[i]) : 0.4F;
        each->up = vec_unit(
            vec_step(each->up, vec_sub(self->out->by_id[each->id].offshore, each->up), share));
        batch_set(&dry->points, i, each->up);
    }
}

static void weigh_by_hinterland(const planet_field *field, const batch_subset *dry,
                                candidate *batch) {
    float land[BATCH] = {0};
    for (int way = 0; field->has_sea && way < FAR_PROBES; way++) {
        direction_batch probes;
        field_values values;
        probe_round(field, &dry->points, HINTERLAND, 360.0 / FAR_PROBES * way, &probes, &values);
        for (size_t i = 0; i < probes.count; i++)
            land[i] += values.water.kind[i] == WATER_SEA ? 0 : 1.0F / FAR_PROBES;
    }
    for (size_t i = 0; field->has_sea && i < dry->points.count; i++)
        batch[dry->source[i]].score *= 0.004F + smoothstep(0.55F, 0.95F, land[i]);
}

static float greatness(float flow) {
    return sqrtf(saturate(flow / GREAT_FLOW));
}

/* Sets its kind, and returns what that is worth. */
static float classify(const scouting *self, const candidate *each, bool habitable) {
    planet_site_kind *kind = &self->out->by_id[each->id].kind;
    *kind = !habitable      ? PLANET_SITE_OUTPOST
            : each->coastal ? PLANET_SITE_HARBOR
                            : PLANET_SITE_PLAIN;
    if (each->id < SCATTERED || !habitable)
        return each->coastal ? 4.0F : 0.4F;
    size_t number = each->id - SCATTERED;
    float size = greatness(field_drain(self->field, number).flow);
    if (each->coastal)
        return 4.4F + 2 * size;
    *kind = self->tributaries[number] > 0 ? PLANET_SITE_CONFLUENCE : PLANET_SITE_VALLEY;
    return 1.3F + 0.6F * size + 1.2F * greatness(self->tributaries[number]);
}

static void place_batch(const scouting *self, size_t index, direction_batch *points) {
    size_t first = index * BATCH;
    uint64_t random = seed_numbered(seed_named(self->field->seed, "sites"), index);
    if (first < SCATTERED)
        cube_jittered_batch(SITES_SIZE, index, &random, points);
    size_t count = min_size(BATCH, self->out->count - first);
    for (size_t i = 0; i < count; i++) {
        candidate *each = &self->out->candidates[first + i];
        *each = (candidate){.clearance = 2, .id = (uint32_t)(first + i)};
        if (first >= SCATTERED) {
            each->id = SCATTERED + self->drains[first + i - SCATTERED];
            const drain river = field_drain(self->field, each->id - SCATTERED);
            batch_set(points, i,
                      place_beside(vec_unit(river.place), OFF_THE_WATER, GOLDEN_ANGLE * each->id));
            each->coastal = river.meets_sea && self->field->has_water;
            self->out->by_id[each->id].offshore = vec_unit(river.onward);
        }
        each->up = self->out->by_id[each->id].inland = batch_get(points, i);
    }
    batch_seal(points, count);
}

static planet_status scout_batch(void *data, size_t index) {
    const scouting *self = data;
    candidate *batch = &self->out->candidates[index * BATCH];
    direction_batch points;
    field_values values;
    float is_dry[BATCH];
    batch_subset dry;
    place_batch(self, index, &points);
    evaluate(self->field, FIELD_COLOR, &points, &values);
    for (size_t i = 0; i < points.count; i++)
        is_dry[i] = values.water.kind[i] == WATER_NONE || values.water.kind[i] == WATER_RIVER;
    if (batch_select(&points, is_dry, &dry) == 0)
        return PLANET_OK;
    find_coasts(self, &dry, values.ground.height, batch);
    for (size_t i = 0; i < dry.points.count; i++) {
        size_t at = dry.source[i];
        float fertility = self->out->by_id[batch[at].id].fertility = fertility_at(&values, at);
        batch[at].score = classify(self, &batch[at], is_habitable(&values, at)) *
                          (0.15F + fertility) * (1.1F - saturate(2 * steepness_at(&values, at))) *
                          (0.3F + bump(values.air.mean[at], 16, 30));
    }
    weigh_by_hinterland(self->field, &dry, batch);
    return PLANET_OK;
}

static void list_drains(scouting *self) {
    for (size_t number = 0; self->field->has_water && number < field_drain_count(self->field);
         number++) {
        const drain each = field_drain(self->field, number);
        if (each.river == DRAIN_NONE)
            continue;
        if (!each.lake)
            self->drains[self->drain_count++] = (uint32_t)number;
        if (each.receiver != DRAIN_NONE &&
            field_drain(self->field, each.receiver).river != each.river)
            self->tributaries[each.receiver] = max_f(self->tributaries[each.receiver], each.flow);
    }
}

/* Outposts are only for a planet that has nothing better. */
static void drop_needless_outposts(prospects *self) {
    bool needless = false;
    for (const candidate *each = self->candidates; each < self->candidates + self->count; each++)
        needless |= each->score > 0 && self->by_id[each->id].kind != PLANET_SITE_OUTPOST;
    for (candidate *each = self->candidates; needless && each < self->candidates + self->count;
         each++)
        each->score = self->by_id[each->id].kind == PLANET_SITE_OUTPOST ? 0 : each->score;
}

planet_status prospects_find(prospects *self, const planet_field *natural,
                             const planet_runner *runner) {
    size_t drains = field_drain_count(natural);
    scouting job = {self, natural, malloc((drains + 1) * sizeof *job.drains),
                    .tributaries = calloc(drains + 1, sizeof *job.tributaries)};
    self->candidates = malloc((SCATTERED + drains) * sizeof *self->candidates);
    self->by_id = calloc(SCATTERED + drains, sizeof *self->by_id);
    planet_status status = PLANET_NO_MEMORY;
    if (job.drains && job.tributaries && self->candidates && self->by_id) {
        list_drains(&job);
        self->count = SCATTERED + job.drain_count;
        status = planet_run(runner, divide_up(self->count, BATCH), scout_batch, &job);
    }
    if (status == PLANET_OK)
        drop_needless_outposts(self);
    free(job.drains);
    free(job.tributaries);
    return status;
}

void prospects_release(prospects *self) {
    free(self->candidates);
    free(self->by_id);
}
