/* Asks the water stage for its rivers, with a workspace. */
#include "core/field/parts.h"

size_t field_river_room(const planet_field *field, size_t number) {
    return field->world->edition->water->river_room(field->world->water, number);
}

planet_river field_river_trace(const planet_field *field, size_t number, planet_river_point *out) {
    struct workspace_slot *slot = workspace_borrow(field->parts->scratch, field->world);
    const water_use use = use_water(field, slot);
    const planet_river traced = field->world->edition->water->river_trace(&use, number, out);
    workspace_return(slot);
    return traced;
}

planet_status field_courses_find(const planet_field *field, const planet_window *window,
                                 size_t wanted, planet_course **courses, size_t *count) {
    const water_stage *stage = field->world->edition->water;
    if (!stage->courses_find || !field->world->water)
        return stage->courses_find ? PLANET_OK : PLANET_INVALID;
    struct workspace_slot *slot = workspace_borrow(field->parts->scratch, field->world);
    const water_use use = use_water(field, slot);
    planet_status status = stage->courses_find(&use, window, wanted, courses, count);
    workspace_return(slot);
    return status;
}

void field_courses_settle(const planet_field *field, const planet_window *window,
                          planet_river_point *points, size_t count) {
    struct workspace_slot *slot = workspace_borrow(field->parts->scratch, field->world);
    const water_use use = use_water(field, slot);
    field->world->edition->water->courses_settle(&use, window, points, count);
    workspace_return(slot);
}
