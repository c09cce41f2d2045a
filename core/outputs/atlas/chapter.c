#include "core/outputs/atlas/chapter.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/foundations/base/run.h"
#include "core/outputs/names/names.h"

const char *const planet_feature_kind_names[] = {"landmass", "sea", "lake", "range", "basin", NULL};

/* Steradians. A sea that is smaller than the last, and open to another, is a gulf. */
#define LEAST_OCEAN (0.12 * PI)
#define LEAST_OPEN_SEA 0.008
#define LEAST_GREAT_ISLAND 0.002
#define LEAST_GREAT_RANGE 0.006

static int largest_first(const void *first, const void *second) {
    const entry *a = first, *b = second;
    return a->area != b->area ? (a->area < b->area ? 1 : -1)
                              : (a->label > b->label) - (a->label < b->label);
}

planet_status chapter_find(chapter *self, const survey *ground, planet_feature_kind kind) {
    self->kind = kind;
    planet_status status = division_find(&self->parts, ground, kind);
    if (status == PLANET_OK)
        status = run_is_cancelled() ? PLANET_CANCELLED
                                    : outlines_trace(&self->shapes, self->parts.map, ground);
    if (status != PLANET_OK)
        return status;
    self->entries = malloc((self->parts.map->count + 1) * sizeof *self->entries);
    if (!self->entries)
        return PLANET_NO_MEMORY;
    for (uint32_t label = 1; label <= self->parts.map->count; label++)
        self->entries[self->count++] = (entry){self->shapes.of[label].area, label};
    qsort(self->entries, self->count, sizeof *self->entries, largest_first);
    return PLANET_OK;
}

void chapter_release(chapter *self) {
    division_release(&self->parts);
    outlines_release(&self->shapes);
    free(self->entries);
}

/* Whether it borders another region. */
static bool is_open(const regions *map, uint32_t label, const outline *shape) {
    for (size_t i = 0; i < shape->rings->count; i++) {
        uint32_t round[4];
        nodes_round(planet_direction(shape->rings->points[i].lat, shape->rings->points[i].lon),
                    round);
        for (int corner = 0; corner < 4; corner++)
            if (map->labels[round[corner]] && map->labels[round[corner]] != label)
                return true;
    }
    return false;
}

static planet_name either(bool first, const char *before, const planet_name *word,
                          const char *after) {
    return first ? name_between(before, word, "") : name_between("", word, after);
}

static void give_title(const chapter *self, const entry *own, planet_feature *out) {
    const planet_name word = out->name;
    bool coin = seed_numbered(0, out->id) & 1;
    switch (self->kind) {
    case PLANET_FEATURE_LANDMASS:
        out->rank = own->area >= LEAST_CONTINENT ? "continent" : "island";
        out->name = name_between("", &word, own->area < LEAST_GREAT_ISLAND ? " Island" : "");
        break;
    case PLANET_FEATURE_SEA:
        if (own->area >= LEAST_OCEAN) {
            out->rank = "ocean";
            out->name = name_between("", &word, " Ocean");
        } else if (own->area < LEAST_OPEN_SEA &&
                   is_open(self->parts.map, own->label, &self->shapes.of[own->label])) {
            out->rank = "gulf";
            out->name = either(coin, "Gulf of ", &word, " Bay");
        } else {
            out->rank = "sea";
            out->name = either(coin, "Sea of ", &word, " Sea");
        }
        break;
    case PLANET_FEATURE_LAKE:
        out->name = name_between("Lake ", &word, "");
        break;
    case PLANET_FEATURE_RANGE:
        out->name =
            name_between("", &word, own->area < LEAST_GREAT_RANGE ? " Range" : " Mountains");
        break;
    default:
        out->name = name_between("", &word, " Basin");
    }
}

/* `drains` has room for a number for each basin. */
static size_t find_outlets(const planet_field *field, size_t count, uint32_t *drains,
                           planet_feature *basins) {
    for (size_t number = 0; number < field_drain_count(field); number++) {
        const drain each = field_drain(field, number);
        /* A river that ends in a lake or a drowned valley stops short of the last drain. */
        if (each.receiver == DRAIN_NONE)
            drains[2 * (size_t)each.basin] = (uint32_t)number;
        uint32_t *river = &drains[2 * (size_t)each.basin + 1];
        *river = each.receiver == DRAIN_NONE || each.river < *river ? each.river : *river;
    }
    size_t rivers = 0;
    for (planet_feature *each = basins; each < basins + count; each++) {
        size_t basin = each->id - feature_id(PLANET_FEATURE_BASIN, 0);
        const drain last = field_drain(field, drains[2 * basin]);
        uint32_t river = drains[2 * basin + 1];
        each->outlet = (struct planet_outlet){
            river == DRAIN_NONE ? PLANET_JOINS_NONE : river, last.flow, last.meets_sea, {0}};
        planet_basin_color((uint32_t)basin, each->outlet.color);
        rivers = river != DRAIN_NONE && river >= rivers ? river + 1 : rivers;
    }
    return rivers;
}

/* A basin with a great river takes its name. */
static planet_status describe_basins(const planet_field *field, size_t count, planet_feature *out) {
    uint32_t *drains = calloc(2 * field_drain_count(field), sizeof *drains);
    if (!drains)
        return PLANET_NO_MEMORY;
    size_t rivers = find_outlets(field, count, drains, out);
    free(drains);
    planet_name *names = malloc((rivers + 1) * sizeof *names);
    planet_status status = names ? planet_river_names(field, rivers, names) : PLANET_NO_MEMORY;
    for (size_t i = 0; status == PLANET_OK && i < count; i++)
        if (out[i].outlet.river != PLANET_JOINS_NONE)
            out[i].name = name_between("", &names[out[i].outlet.river], " Basin");
    free(names);
    return status;
}

static planet_feature describe(const chapter *self, const planet_field *field, const survey *ground,
                               const entry *own, name_book *book) {
    uint32_t middle = self->parts.middles[own->label];
    const outline *shape = &self->shapes.of[own->label];
    planet_feature made = {
        .id = feature_id(self->kind,
                         self->kind == PLANET_FEATURE_BASIN ? basin_at(ground, middle) : middle),
        .kind = self->kind,
        .area = own->area * field->radius * field->radius,
        .middle = node_direction(ground, middle),
        .rings = shape->rings,
        .ring_count = shape->ring_count,
        .level = self->kind == PLANET_FEATURE_LAKE ? ground->heights[middle] * field->relief : 0};
    made.language = name_book_language(book, made.middle);
    made.name = name_book_give(book, made.language, made.id);
    give_title(self, own, &made);
    if (self->kind == PLANET_FEATURE_RANGE) {
        const planet_name word = name_book_give(book, made.language, ~(uint64_t)made.id);
        made.peak.name = name_between("Mount ", &word, "");
    }
    return made;
}

planet_status chapter_describe(const chapter *self, const planet_field *field, const survey *ground,
                               size_t count, planet_feature *out) {
    name_book book;
    planet_status status =
        name_book_open(&book, field->seed, (name_shelf)(SHELF_LANDMASSES + self->kind), 2 * count);
    for (size_t i = 0; status == PLANET_OK && i < count; i++)
        out[i] = describe(self, field, ground, &self->entries[i], &book);
    name_book_close(&book);
    return status == PLANET_OK && self->kind == PLANET_FEATURE_BASIN && count > 0
               ? describe_basins(field, count, out)
               : status;
}
