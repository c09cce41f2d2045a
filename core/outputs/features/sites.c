/* Takes the best prospects in turn, and looks closely at each for dry, level ground beside its
 * water. Places are chosen with no strokes and at fixed amplitudes, so that neither moves
 * a site. */
#include <stdlib.h>

#include "core/outputs/atlas/living.h"
#include "core/outputs/features/prospects.h"
#include "core/outputs/features/waterside.h"
#include "core/outputs/names/names.h"

const char *const planet_site_kind_names[] = {"harbor", "confluence", "valley", "plain", "outpost"};

/* Radians: a town stands within 5 km of its river or its coast, at Earth's size. */
#define TOWN_REACH (WATERSIDE / 4)

/* The search ends once so many prospects have failed, and so many more for each that has not. */
enum { FAILURES_AT_FIRST = 300, FAILURES_FOR_EACH = 6 };

enum { SHORE_PROBES = 32, PLOTS = 24 };

/* The last dry place on the way from a harbour's land to its sea. False if there is none. */
static bool find_shore(const planet_field *field, const prospect *harbour, vec3 *place) {
    direction_batch probes;
    field_values values;
    vec3 way = vec_scale(vec_sub(harbour->offshore, *place), 1.0 / (SHORE_PROBES - 1));
    for (size_t i = 0; i < SHORE_PROBES; i++)
        batch_set(&probes, i, vec_unit(vec_step(*place, way, (double)i)));
    batch_seal(&probes, SHORE_PROBES);
    field_evaluate(field, &(field_query){SEA_NEAR / SHORE_PROBES, PLANET_WATER_NONE, FIELD_SHAPE},
                   &probes, &values);
    size_t wet = 0;
    while (wet < SHORE_PROBES && values.water.kind[wet] != WATER_SEA)
        wet++;
    *place = batch_get(&probes, wet ? wet - 1 : 0);
    return wet < SHORE_PROBES;
}

/* The most level of some places near it, and of those the nearest. False if none will do. */
static bool find_plot(const planet_field *field, bool must_be_habitable, vec3 *place) {
    direction_batch probes;
    field_values values;
    for (size_t i = 0; i < PLOTS; i++)
        batch_set(&probes, i,
                  place_beside(*place, TOWN_REACH * sqrt(((double)i + 1) / PLOTS),
                               GOLDEN_ANGLE * (double)i));
    batch_seal(&probes, PLOTS);
    field_evaluate(field, &(field_query){TOWN_REACH / 3, PLANET_WATER_NONE, FIELD_COLOR}, &probes,
                   &values);
    float least = INFINITY;
    for (size_t i = 0; i < PLOTS; i++) {
        float cost = steepness_at(&values, i) + 0.001F * (float)i;
        if (values.water.kind[i] != WATER_NONE || cost >= least ||
            (must_be_habitable && !is_habitable(&values, i)))
            continue;
        least = cost;
        *place = batch_get(&probes, i);
    }
    return least < INFINITY;
}

static bool find_place(const planet_field *natural, uint32_t id, const prospect *own, vec3 *place) {
    *place =
        id < SCATTERED ? own->inland : field_settle_drain(natural, id - SCATTERED, TOWN_REACH / 4);
    return (own->kind != PLANET_SITE_HARBOR || find_shore(natural, own, place)) &&
           find_plot(natural, own->kind != PLANET_SITE_OUTPOST, place);
}

static bool can_hold(planet_site_kind kind, const planet_sample *here) {
    return here->water == 0 &&
           (kind == PLANET_SITE_OUTPOST ||
            (here->biome != PLANET_BIOME_ICE_CAP && here->biome != PLANET_BIOME_PEAK));
}

/* Valleys are not merely scaled with the amplitude, so a place must suit at the real size too. */
static planet_status check_in_full(const planet_field *field, planet_site_kind kind, vec3 up,
                                   const planet_runner *runner, bool *suits) {
    const planet_field versions[] = {field_natural(field), field_lifelike(field)};
    planet_status status = PLANET_OK;
    *suits = true;
    for (int i = 0; *suits && i < (field->cheap_spacing > 0 ? 2 : 1); i++) {
        planet_sample here;
        status = planet_sample_points(&versions[i], &up, 1, 0, runner, &here);
        *suits = status == PLANET_OK && can_hold(kind, &here) && here.slope <= STEEPEST;
    }
    return status;
}

/* Strokes may have taken away the water that it was chosen for. */
static planet_site_kind kind_as_found(planet_site_kind chosen, const planet_site *site) {
    bool has_water = chosen == PLANET_SITE_HARBOR ? site->coastal : site->fresh_water;
    return has_water || chosen == PLANET_SITE_OUTPOST ? chosen : PLANET_SITE_PLAIN;
}

typedef struct founding {
    const planet_field *field;
    const planet_runner *runner;
    double spacing;
    name_book names;
    planet_site *sites;
    planet_town *towns;
    size_t count;
} founding;

static planet_status found_town(founding *self, uint32_t id, const prospect *own, vec3 up) {
    planet_site *site = &self->sites[self->count];
    *site = (planet_site){.id = id, .up = up};
    planet_status status = planet_sample_points(self->field, &up, 1, 0, NULL, &site->sample);
    /* A stroke may have flooded it. */
    if (status != PLANET_OK || !can_hold(own->kind, &site->sample))
        return status;
    find_waterside(self->field, site);
    if (self->towns)
        self->towns[self->count] =
            (planet_town){name_book_give(&self->names, name_book_language(&self->names, up), id),
                          kind_as_found(own->kind, site), own->fertility};
    self->count++;
    return self->spacing > 0
               ? planet_sample_points(self->field, &up, 1, self->spacing, NULL, &site->sample)
               : PLANET_OK;
}

static planet_status found_towns(founding *self, prospects *list, size_t wanted) {
    const planet_field natural = field_natural(self->field);
    planet_status status = PLANET_OK;
    vec3 up;
    bool suits = false;
    int patience = FAILURES_AT_FIRST;
    for (candidate *next; status == PLANET_OK && self->count < wanted && patience > 0 &&
                          (next = next_site(list->candidates, &list->count, suits ? &up : NULL));) {
        const prospect *own = &list->by_id[next->id];
        next->score = 0;
        suits = find_place(&natural, next->id, own, &up);
        if (suits)
            status = check_in_full(self->field, own->kind, up, self->runner, &suits);
        if (suits)
            status = found_town(self, next->id, own, up);
        patience += suits ? FAILURES_FOR_EACH : -1;
    }
    return status;
}

planet_status planet_towns_find(const planet_field *field, size_t wanted, double spacing,
                                const planet_runner *runner, planet_site *sites, planet_town *towns,
                                size_t *found) {
    *found = 0;
    if (isnan(spacing) || (towns && field->rough_sites))
        return PLANET_INVALID;
    if (!field->has_ground)
        return PLANET_OK;
    if (field->rough_sites)
        return rough_sites_find(field, wanted, spacing, runner, sites, found);
    const planet_field natural = field_natural(field);
    founding job = {field, runner, spacing, .sites = sites, .towns = towns};
    prospects list = {0};
    planet_status status = prospects_find(&list, &natural, runner);
    if (status == PLANET_OK)
        status = name_book_open(&job.names, field->seed, SHELF_SITES, min_size(wanted, list.count));
    if (status == PLANET_OK)
        status = found_towns(&job, &list, wanted);
    *found = job.count;
    name_book_close(&job.names);
    prospects_release(&list);
    return status;
}

planet_status planet_sites_find(const planet_field *field, size_t wanted, double spacing,
                                const planet_runner *runner, planet_site *out, size_t *found) {
    return planet_towns_find(field, wanted, spacing, runner, out, NULL, found);
}
