#include "core/field/edits.h"

#include <stdlib.h>

#include "core/field/parts.h"
#include "core/field/validate.h"
#include "core/foundations/base/random.h"

static bool suits(const planet_edits *self, const planet_world *world,
                  const planet_recipe *recipe) {
    return self->world_digest == world->digests[true] && self->radius == recipe->radius &&
           self->strokes.amplitude == planet_recipe_amplitude(recipe);
}

/* Whether the first `shared` have as many stamps and stations in both. */
static bool starts_alike(const strokes *self, const strokes *other, size_t shared) {
    return shared <= self->count && shared <= other->count &&
           self->laid[shared].first_stamp == other->laid[shared].first_stamp &&
           self->laid[shared].first_station == other->laid[shared].first_station;
}

static planet_status build(planet_edits *self, fitting *work, const planet_edits *earlier,
                           size_t shared) {
    const planet_field *bare = work->bare;
    planet_status status = strokes_init(&self->strokes, work->recipe, bare->has_sea,
                                        seed_named(bare->seed, "strokes"), &self->kernel);
    if (status != PLANET_OK)
        return status;
    self->states = calloc(self->strokes.count + 1, sizeof *self->states);
    work->near = calloc(self->strokes.set.count + 1, sizeof *work->near);
    if (!self->states || !work->near)
        return PLANET_NO_MEMORY;
    self->states[0] = (fit_state){bare->floor, bare->ceiling, 0};
    if (shared > 0) {
        if (!suits(earlier, bare->world, work->recipe) ||
            !starts_alike(&self->strokes, &earlier->strokes, shared))
            return PLANET_INVALID;
        strokes_copy_fit(&self->strokes, &earlier->strokes, shared);
        memcpy(self->states, earlier->states, (shared + 1) * sizeof *self->states);
    }
    for (size_t i = 0; i < shared; i++)
        strokes_enter(&self->strokes, i);
    status = fit_strokes(self, work, shared);
    return status == PLANET_OK ? strokes_index(&self->strokes) : status;
}

planet_status planet_edits_create(const planet_world *world, const planet_recipe *recipe,
                                  const planet_edits *earlier, size_t shared,
                                  planet_scratch *scratch, const planet_runner *runner,
                                  planet_edits **out) {
    planet_field *bare;
    *out = NULL;
    planet_status status = field_create_bare(world, recipe, scratch, &bare);
    if (status != PLANET_OK)
        return status;
    planet_edits *self = calloc(1, sizeof *self);
    if (!strokes_are_valid(recipe)) {
        status = PLANET_INVALID;
    } else if (!self) {
        status = PLANET_NO_MEMORY;
    } else {
        *self = (planet_edits){.world_digest = world->digests[true],
                               .radius = recipe->radius,
                               .kernel = *world->kernel};
        fitting work = {bare, recipe, runner, .strokes = &self->strokes};
        status = build(self, &work, earlier, earlier ? shared : 0);
        free(work.near);
    }
    planet_field_free(bare);
    if (status == PLANET_OK)
        *out = self;
    else
        planet_edits_free(self);
    return status;
}

size_t planet_edits_bytes(const planet_edits *edits) {
    return sizeof *edits + strokes_bytes(&edits->strokes) +
           edits->strokes.count * sizeof *edits->states;
}

void planet_edits_free(planet_edits *edits) {
    if (!edits)
        return;
    strokes_release(&edits->strokes);
    free(edits->states);
    free(edits);
}

planet_status planet_field_create_edited(const planet_world *world, const planet_recipe *recipe,
                                         const planet_edits *edits, planet_scratch *scratch,
                                         planet_field **out) {
    planet_status status = field_create_bare(world, recipe, scratch, out);
    if (status != PLANET_OK || recipe->stroke_count == 0)
        return status;
    planet_field *self = *out;
    if (!edits || edits->strokes.count != recipe->stroke_count || !suits(edits, world, recipe)) {
        planet_field_free(self);
        *out = NULL;
        return PLANET_INVALID;
    }
    self->parts->strokes = &edits->strokes;
    self->stroke_count = edits->strokes.set.count;
    self->floor = edits->states[recipe->stroke_count].floor;
    self->ceiling = edits->states[recipe->stroke_count].ceiling;
    if (world->edition->strokes_reframe && self->ceiling > world->ceiling)
        self->summit = self->ceiling;
    return PLANET_OK;
}

planet_status planet_field_create_with(const planet_world *world, const planet_recipe *recipe,
                                       planet_scratch *scratch, planet_field **out) {
    planet_edits *edits = NULL;
    *out = NULL;
    planet_status status = recipe->stroke_count
                               ? planet_edits_create(world, recipe, NULL, 0, scratch, NULL, &edits)
                               : PLANET_OK;
    if (status == PLANET_OK)
        status = planet_field_create_edited(world, recipe, edits, scratch, out);
    if (status == PLANET_OK)
        (*out)->parts->own_edits = edits;
    else
        planet_edits_free(edits);
    return status;
}
