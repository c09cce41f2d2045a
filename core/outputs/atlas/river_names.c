/* Names the great rivers, and finds them among a window's streams. */
#include <stdlib.h>

#include "core/field/field.h"
#include "core/outputs/names/names.h"

/* A stream is part of the river that fits its end best, if that passes within so many gaps
 * and carries within this factor of its water. */
#define NEAR_DRAINS 0.75
#define ALIKE 1.6

/* The language is that of the river's last drain, which is the first to be listed. */
planet_status planet_river_names(const planet_field *field, size_t count, planet_name *out) {
    if (!planet_field_has_atlas(field) || count > field->river_count)
        return PLANET_INVALID;
    name_book book;
    planet_status status = name_book_open(&book, field->seed, SHELF_RIVERS, count);
    uint8_t *languages = calloc(count + 1, sizeof *languages);
    status = languages ? status : PLANET_NO_MEMORY;
    for (size_t number = field_drain_count(field); status == PLANET_OK && number-- > 0;) {
        const drain each = field_drain(field, number);
        if (each.river < count)
            languages[each.river] = (uint8_t)name_book_language(&book, each.place);
    }
    for (size_t river = 0; status == PLANET_OK && river < count; river++)
        out[river] = name_book_give(&book, languages[river], river);
    name_book_close(&book);
    free(languages);
    return status;
}

static double distance_to_reach(const drain *from, vec3 point) {
    vec3 along = vec_sub(from->onward, from->place), out = vec_sub(point, from->place);
    double share = clamp_d(vec_dot(out, along) / vec_dot(along, along), 0, 1);
    return vec_length(vec_step(out, along, -share));
}

/* The discharge is the stream's at its end, so that is where it is matched. */
static size_t river_of(const planet_field *field, const planet_course *course) {
    vec3 end = course->points[course->river.point_count - 2].direction;
    double discharge = course->river.discharge, least = INFINITY;
    size_t found = PLANET_JOINS_NONE;
    for (size_t number = 0; number < field_drain_count(field); number++) {
        const drain each = field_drain(field, number);
        double unlike = max_d(each.flow / discharge, discharge / each.flow);
        if (each.river == DRAIN_NONE || unlike > ALIKE)
            continue;
        double gaps = distance_to_reach(&each, end) / DRAIN_GAP, misfit = gaps + 4 * (unlike - 1);
        if (gaps < NEAR_DRAINS && misfit < least) {
            least = misfit;
            found = each.river;
        }
    }
    return found;
}

void planet_courses_identify(const planet_field *field, const planet_course *courses, size_t count,
                             size_t *rivers) {
    float least_flow = INFINITY;
    for (size_t number = 0; number < field_drain_count(field); number++) {
        const drain each = field_drain(field, number);
        least_flow = each.river == DRAIN_NONE ? least_flow : min_f(least_flow, each.flow);
    }
    for (size_t i = 0; i < count; i++)
        rivers[i] = courses[i].river.discharge >= least_flow ? river_of(field, &courses[i])
                                                             : PLANET_JOINS_NONE;
}
