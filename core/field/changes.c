/* Where two fields' strokes differ. Stamps are matched by their digests, in order, so that a point
 * outside all the unmatched ones meets the same stamps in the same order in both. */
#include <stdlib.h>

#include "core/field/parts.h"
#include "core/foundations/base/random.h"

typedef struct known_stamp {
    uint64_t digest;
    size_t number;
} known_stamp;

static uint64_t add_bytes(uint64_t digest, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof digest) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, min_size(size - at, sizeof word));
        digest = seed_numbered(digest, word);
    }
    return digest;
}

static uint64_t add_brush(uint64_t digest, const brush *drawn) {
    if (drawn->drawn)
        return seed_numbered(digest, drawn->drawn->kind);
    const planet_image *image = &drawn->image.levels[0];
    return add_bytes(seed_numbered(digest, (uint64_t)image->width), image->samples,
                     (size_t)image->width * (size_t)image->height * (size_t)image->channels *
                         sizeof *image->samples);
}

static uint64_t digest_of_stamp(const strokes *placed, size_t number) {
    const stamp *each = &placed->set.stamps[number];
    const struct stamp_span *span = &placed->spans[number];
    uint64_t digest = add_bytes(0, each, offsetof(stamp, brush));
    if (each->brush)
        return add_brush(digest, each->brush);
    if (span->stretches == 0)
        return digest;
    const way_form *form = &placed->laid[span->stroke].form;
    digest =
        add_bytes(digest, (double[]){form->width, form->water, form->is_canal}, 3 * sizeof(double));
    for (size_t i = 0; i <= span->stretches; i++)
        digest = add_bytes(digest, &placed->stations[span->first_station + i],
                           offsetof(station, reach) + sizeof(float));
    return digest;
}

static int in_order(const void *first, const void *second) {
    const known_stamp *a = first, *b = second;
    return a->digest != b->digest ? (a->digest > b->digest) - (a->digest < b->digest)
                                  : (a->number > b->number) - (a->number < b->number);
}

/* The first with that digest from that number on; SIZE_MAX if there is none. */
static size_t find_from(const known_stamp *sorted, size_t count, known_stamp wanted) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (in_order(&sorted[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && sorted[low].digest == wanted.digest ? sorted[low].number : SIZE_MAX;
}

static planet_circle circle_of(const planet_field *field, size_t number) {
    const stamp *each = &field->parts->strokes->set.stamps[number];
    return (planet_circle){each->centre, 2 * atan2_degrees(each->radius, 1)};
}

planet_status planet_field_changes(const planet_field *field, const planet_field *earlier,
                                   planet_changes *out) {
    bool rescaled = field->floor != earlier->floor || field->ceiling != earlier->ceiling;
    *out =
        (planet_changes){.everywhere = rescaled && !field->strokes_are_local, .rescaled = rescaled};
    if (field->world->digests[true] != earlier->world->digests[true] ||
        field->radius != earlier->radius || field->relief != earlier->relief)
        return PLANET_INVALID;
    if (out->everywhere)
        return PLANET_OK;
    size_t had = earlier->stroke_count, next = 0;
    known_stamp *sorted = calloc(had + 1, sizeof *sorted);
    out->circles = calloc(had + field->stroke_count + 1, sizeof *out->circles);
    if (!sorted || !out->circles) {
        free(sorted);
        return PLANET_NO_MEMORY;
    }
    for (size_t i = 0; i < had; i++)
        sorted[i] = (known_stamp){digest_of_stamp(earlier->parts->strokes, i), i};
    qsort(sorted, had, sizeof *sorted, in_order);
    for (size_t i = 0; i < field->stroke_count; i++) {
        size_t found =
            find_from(sorted, had, (known_stamp){digest_of_stamp(field->parts->strokes, i), next});
        if (found == SIZE_MAX) {
            out->circles[out->count++] = circle_of(field, i);
            continue;
        }
        while (next < found)
            out->circles[out->count++] = circle_of(earlier, next++);
        next++;
    }
    while (next < had)
        out->circles[out->count++] = circle_of(earlier, next++);
    free(sorted);
    return PLANET_OK;
}
