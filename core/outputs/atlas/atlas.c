/* Puts the chapters together. */
#include <stdlib.h>

#include "core/outputs/atlas/chapter.h"
#include "core/outputs/atlas/peaks.h"

enum { KINDS = PLANET_FEATURE_KIND_COUNT };

typedef struct planet_atlas_store {
    const planet_field *field;
    survey *ground;
    unsigned kinds;
    chapter chapters[KINDS];
    size_t listed[KINDS];
    planet_feature *features[KINDS];
    uint32_t *tops; /* of the ranges */
} store;

/* The slowest come first. The landmasses are always needed, for the rest to lie on. */
static planet_status find_chapter(void *data, size_t index) {
    static const planet_feature_kind order[KINDS] = {PLANET_FEATURE_SEA, PLANET_FEATURE_BASIN,
                                                     PLANET_FEATURE_RANGE, PLANET_FEATURE_LANDMASS,
                                                     PLANET_FEATURE_LAKE};
    store *self = data;
    planet_feature_kind kind = order[index];
    return self->kinds >> kind & 1 || kind == PLANET_FEATURE_LANDMASS
               ? chapter_find(&self->chapters[kind], self->ground, kind)
               : PLANET_OK;
}

static size_t share_out(store *self, size_t wanted) {
    size_t count = 0;
    for (size_t rank = 0, before = SIZE_MAX; count != before; rank++) {
        before = count;
        for (int kind = 0; kind < KINDS && count < wanted; kind++)
            if (self->kinds >> kind & 1 && rank < self->chapters[kind].count) {
                self->listed[kind]++;
                count++;
            }
    }
    return count;
}

static planet_status describe_chapter(void *data, size_t kind) {
    store *self = data;
    const chapter *own = &self->chapters[kind];
    if (self->listed[kind] == 0)
        return PLANET_OK;
    planet_feature *features = self->features[kind] = malloc(self->listed[kind] * sizeof *features);
    if (kind == PLANET_FEATURE_RANGE)
        self->tops = regions_find_tops(own->parts.map, self->ground->heights);
    if (!features || (kind == PLANET_FEATURE_RANGE && !self->tops))
        return PLANET_NO_MEMORY;
    planet_status status =
        chapter_describe(own, self->field, self->ground, self->listed[kind], features);
    for (size_t i = 0; i < self->listed[kind]; i++)
        features[i].landmass = landmass_at(&self->chapters[PLANET_FEATURE_LANDMASS].parts,
                                           own->parts.middles[own->entries[i].label]);
    return status;
}

static planet_status climb_range(void *data, size_t index) {
    const store *self = data;
    const chapter *ranges = &self->chapters[PLANET_FEATURE_RANGE];
    peak_climb(self->field, self->ground, ranges->parts.map,
               self->tops[ranges->entries[index].label],
               &self->features[PLANET_FEATURE_RANGE][index].peak);
    return PLANET_OK;
}

static planet_status interleave(const store *self, size_t count, planet_atlas *out) {
    out->features = malloc((count + 1) * sizeof *out->features);
    for (size_t rank = 0; out->features && out->count < count; rank++)
        for (int kind = 0; kind < KINDS; kind++)
            if (rank < self->listed[kind])
                out->features[out->count++] = self->features[kind][rank];
    return out->features ? PLANET_OK : PLANET_NO_MEMORY;
}

planet_status planet_atlas_create(const planet_field *field, unsigned kinds, size_t wanted,
                                  const planet_runner *runner, planet_atlas *out) {
    *out = (planet_atlas){0};
    if (!planet_field_has_atlas(field))
        return PLANET_INVALID;
    if (!field->has_ground)
        return PLANET_OK;
    store *self = out->store = calloc(1, sizeof *self);
    if (!self)
        return PLANET_NO_MEMORY;
    self->field = field;
    self->kinds = kinds;
    planet_status status = survey_create(field, runner, &self->ground);
    if (status == PLANET_OK)
        status = planet_run(runner, KINDS, find_chapter, self);
    size_t count = share_out(self, wanted);
    if (status == PLANET_OK)
        status = planet_run(runner, KINDS, describe_chapter, self);
    if (status == PLANET_OK)
        status = planet_run(runner, self->listed[PLANET_FEATURE_RANGE], climb_range, self);
    return status == PLANET_OK ? interleave(self, count, out) : status;
}

void planet_atlas_free(planet_atlas *atlas) {
    store *self = atlas->store;
    for (int kind = 0; self && kind < KINDS; kind++) {
        chapter_release(&self->chapters[kind]);
        free(self->features[kind]);
    }
    if (self) {
        free(self->ground);
        free(self->tops);
    }
    free(self);
    free(atlas->features);
    *atlas = (planet_atlas){0};
}
