/* rivers.geojson */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/routes/geojson.h"
#include "api/routes/table.h"

enum { RIVERS_PER_SLICE = 16 };

/* Significant digits. A brook is a metre wide, which is 0.00001 degrees. */
enum { RIVER_DIGITS = 9, BROOK_DIGITS = 11 };

static bool has_window(const request *self) {
    return !isnan(self->options.window.size);
}

bool rivers_resolve(request *self, problem *why) {
    const bool *given = self->given;
    if (!given[PARAM_WINDOW_LAT] && !given[PARAM_WINDOW_LON] && !given[PARAM_WINDOW_SIZE])
        return true;
    for (param_id id = PARAM_WINDOW_LAT; id <= PARAM_WINDOW_SIZE; id++)
        if (!given[id])
            return refuse(why, STATUS_BAD_REQUEST, params[id].spec.name,
                          "%s is missing. A window needs lat, lon and size.", params[id].spec.name);
    if (self->options.window.size > self->recipe.radius)
        return refuse(why, STATUS_BAD_REQUEST, "size",
                      "size is in metres, and must be at most the radius, which is %g.",
                      self->recipe.radius);
    if (!given[PARAM_RIVER_COUNT])
        self->options.count = (int)params[PARAM_RIVER_COUNT].spec.max;
    return true;
}

request_cost rivers_cost(const request *self) {
    /* All the rivers of the wettest planet have under 900,000 points. */
    double points = fmin(600.0 * self->options.count, 900000);
    if (has_window(self))
        return (request_cost){.samples = 1e6, .lone_points = 1000, .bytes = 50e6};
    return (request_cost){
        .samples = 5 * points, .lone_points = points / 60, .bytes = 100 * points + 1e6};
}

/* One river, which becomes a feature for each side of the date line that it visits. */
typedef struct line {
    text *out;
    size_t number;
    planet_river river;
    double width; /* at the mouth */
    unsigned parts;
    int digits;
    const planet_name *name; /* may be NULL */
} line;

static void open_feature(line *self) {
    static const char *const mouths[] = {"sea", "lake", "river", "sink", "edge"};
    text *out = self->out;
    json_open(out, NULL, '{');
    json_string(out, "type", "Feature");
    json_open(out, "properties", '{');
    json_whole(out, "river", self->number);
    json_whole(out, "part", self->parts++);
    json_rounded(out, "discharge", self->river.discharge, 5);
    json_rounded(out, "width", self->width, 4);
    json_string(out, "mouth", mouths[self->river.mouth]);
    if (self->river.mouth != PLANET_MOUTH_SEA && self->river.joins != PLANET_JOINS_NONE)
        json_whole(out, "joins", self->river.joins);
    if (self->name)
        json_string(out, "name", self->name->text);
    json_close(out, '}');
    json_open(out, "geometry", '{');
    json_string(out, "type", "LineString");
    json_open(out, "coordinates", '[');
}

static void write_position(const line *self, const double position[3]) {
    json_numbers(self->out, NULL, position, 3, self->digits);
}

static void cross_date_line(line *self, const double from[3], const double to[3]) {
    double edge = from[0] > 0 ? 180 : -180,
           onward = (edge - from[0]) / (to[0] + 2 * edge - from[0]);
    onward = isnan(onward) ? 0 : onward;
    double crossing[3] = {edge, from[1] + (to[1] - from[1]) * onward,
                          from[2] + (to[2] - from[2]) * onward};
    write_position(self, crossing);
    text_add(self->out, "]}}");
    open_feature(self);
    crossing[0] = -edge;
    write_position(self, crossing);
}

static void write_course(const planet_course *course, size_t number, int digits,
                         const planet_name *name, text *out) {
    const planet_river_point *points = course->points;
    line self = {out, number, course->river, points[course->river.point_count - 1].width,
                 0,   digits, name};
    open_feature(&self);
    double positions[2][3] = {0};
    for (size_t i = 0; i < self.river.point_count; i++) {
        double *here = positions[i % 2], *before = positions[1 - i % 2];
        planet_lat_lon(points[i].direction, &here[1], &here[0]);
        here[2] = points[i].height;
        if (i > 0 && fabs(here[0] - before[0]) > 180)
            cross_date_line(&self, before, here);
        write_position(&self, here);
    }
    text_add(out, "]}}");
}

static planet_status write_river(const planet_field *field, size_t number, const planet_name *name,
                                 text *out) {
    planet_river_point *points = malloc(planet_river_room(field, number) * sizeof *points);
    if (!points)
        return PLANET_NO_MEMORY;
    const planet_course course = {planet_river_trace(field, number, points), points};
    bool begun = course.river.point_count > 0;
    if (begun)
        write_course(&course, number, RIVER_DIGITS, name, out);
    free(points);
    return begun ? PLANET_OK : PLANET_CANCELLED;
}

typedef struct listing {
    const planet_field *field;
    planet_course *courses; /* a window's; else each river is traced as it is written */
    size_t count;
    planet_name *names; /* of the great rivers; NULL in edition 1 */
    size_t *rivers;     /* for each of a window's courses, the great river that it is */
} listing;

static planet_status find_names(listing *list) {
    size_t count = list->courses ? 0 : list->count;
    if (list->courses) {
        list->rivers = malloc((list->count + 1) * sizeof *list->rivers);
        if (!list->rivers)
            return PLANET_NO_MEMORY;
        planet_courses_identify(list->field, list->courses, list->count, list->rivers);
        for (const size_t *river = list->rivers; river < list->rivers + list->count; river++)
            count = *river != PLANET_JOINS_NONE && *river >= count ? *river + 1 : count;
    }
    list->names = malloc((count + 1) * sizeof *list->names);
    return list->names ? planet_river_names(list->field, count, list->names) : PLANET_NO_MEMORY;
}

static const planet_name *name_of(const listing *list, size_t number) {
    size_t river = list->rivers ? list->rivers[number] : number;
    return list->names && river != PLANET_JOINS_NONE ? &list->names[river] : NULL;
}

static planet_status write_rivers(void *data, size_t index, text *out) {
    const listing *list = data;
    slice_span span = slice_at(index, list->count, RIVERS_PER_SLICE);
    planet_status status = PLANET_OK;
    for (size_t i = span.first; i < span.first + span.count && status == PLANET_OK; i++)
        if (list->courses)
            write_course(&list->courses[i], i, BROOK_DIGITS, name_of(list, i), out);
        else
            status = write_river(list->field, i, name_of(list, i), out);
    return status;
}

planet_status rivers_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    listing list = {context->field,
                    .count =
                        (size_t)fmin((double)planet_river_count(context->field), options->count)};
    planet_status status = PLANET_OK;
    if (has_window(context->request))
        status = planet_window_rivers(context->field, &options->window, (size_t)options->count,
                                      context->runner, &list.courses, &list.count);
    if (status == PLANET_OK && planet_field_has_atlas(context->field))
        status = find_names(&list);
    if (status == PLANET_OK)
        status = body_add_list(out, FEATURES_HEAD, context->runner,
                               slice_count(list.count, RIVERS_PER_SLICE), write_rivers, &list);
    free(list.names);
    free(list.rivers);
    free(list.courses);
    return status;
}
