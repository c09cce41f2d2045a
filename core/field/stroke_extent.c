/* Where stamps lie, and what they can do there. */
#include "core/field/parts.h"

size_t field_next_stroke(const planet_field *field, size_t from, vec3 centre, double reach) {
    return field->stroke_count
               ? strokes_next_near(field->parts->strokes, from, field->stroke_count, centre, reach)
               : 0;
}

static stroke_extent way_extent(const planet_field *field, size_t number) {
    const strokes *placed = field->parts->strokes;
    const stamp *each = &placed->set.stamps[number];
    const struct stamp_span *span = &placed->spans[number];
    const way_form *form = &placed->laid[span->stroke].form;
    float low = form->is_canal ? form->water - canal_depth(form) : INFINITY, high = -INFINITY;
    for (size_t i = 0; i <= span->stretches; i++) {
        low = min_f(low, placed->stations[span->first_station + i].level);
        high = max_f(high, placed->stations[span->first_station + i].level);
    }
    /* On a hillside it cuts deeper at its side than in its middle. */
    return (stroke_extent){each->centre,
                           each->radius,
                           .size = (each->step + way_rise(form, 1)) * field->relief,
                           .flattens = true,
                           .low = low * field->relief,
                           .high = high * field->relief};
}

stroke_extent field_stroke_extent(const planet_field *field, size_t number) {
    const strokes *placed = field->parts->strokes;
    const stamp *each = &placed->set.stamps[number];
    if (placed->spans[number].stretches)
        return way_extent(field, number);
    if (each->brush)
        return (stroke_extent){each->centre, each->radius,
                               .size = fabsf(each->height) * field->relief};
    /* A site may be cut into a slope of 45 degrees. */
    double cut = min_d(each->radius * field->radius, field_height_span(field) * field->relief);
    return (stroke_extent){each->centre,
                           each->radius,
                           .size = each->step * field->relief + cut,
                           .flattens = true,
                           .plane_reach = 0.95 * (1 - each->falloff) * stamp_reach(each),
                           .low = each->height * field->relief,
                           .high =
                               strokes_plane_height(placed, each, each->radius) * field->relief};
}

static double stamp_omits(const planet_field *field, size_t number, double spacing) {
    const strokes *placed = field->parts->strokes;
    const stamp *each = &placed->set.stamps[number];
    double omitted =
        stamp_is_whole(each, field_spacing(field, spacing)) ? 0 : 2 * fabsf(each->height);
    if (spacing == 0 || field->relief == 0)
        return omitted;
    double size = field_stroke_extent(field, number).size / field->relief;
    if (placed->spans[number].stretches)
        return 2 * size;
    if (!field->world->water || field->world->edition->strokes_leave_water)
        return omitted;
    /* The bar that holds a lake back from dug ground moves with the lake's bed. */
    bool digs =
        !each->brush || each->brush->low * each->height < 0 || each->brush->high * each->height < 0;
    return omitted + (digs ? 2 * size : 0);
}

double field_strokes_omit(const planet_field *field, double spacing, double omitted) {
    for (size_t i = 0; i < field->stroke_count; i++)
        omitted += stamp_omits(field, i, spacing);
    return omitted;
}
