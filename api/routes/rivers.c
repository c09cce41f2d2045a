/* rivers.geojson */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/routes/table.h"

enum { RIVERS_PER_SLICE = 16 };

request_cost rivers_cost(const request *self) {
    /* All the rivers of the wettest planet have under 900,000 points. */
    double points = fmin(600.0 * self->options.count, 900000);
    return (request_cost){.samples = 5 * points, .bytes = 100 * points + 1e6};
}

/* One river, which becomes a feature for each side of the date line that it visits. */
typedef struct line {
    text *out;
    size_t number;
    planet_river river;
    double width; /* at the mouth */
    unsigned parts;
} line;

static void open_feature(line *self) {
    static const char *const mouths[] = {"sea", "lake", "river"};
    text *out = self->out;
    json_open(out, NULL, '{');
    json_string(out, "type", "Feature");
    json_open(out, "properties", '{');
    json_whole(out, "river", self->number);
    json_whole(out, "part", self->parts++);
    json_rounded(out, "discharge", self->river.discharge, 5);
    json_rounded(out, "width", self->width, 4);
    json_string(out, "mouth", mouths[self->river.mouth]);
    if (self->river.mouth != PLANET_MOUTH_SEA)
        json_whole(out, "joins", self->river.joins);
    json_close(out, '}');
    json_open(out, "geometry", '{');
    json_string(out, "type", "LineString");
    json_open(out, "coordinates", '[');
}

static void write_position(text *out, const double position[3]) {
    json_numbers(out, NULL, position, 3, 9);
}

static void cross_date_line(line *self, const double from[3], const double to[3]) {
    double edge = from[0] > 0 ? 180 : -180,
           onward = (edge - from[0]) / (to[0] + 2 * edge - from[0]);
    onward = isnan(onward) ? 0 : onward;
    double crossing[3] = {edge, from[1] + (to[1] - from[1]) * onward,
                          from[2] + (to[2] - from[2]) * onward};
    write_position(self->out, crossing);
    text_add(self->out, "]}}");
    open_feature(self);
    crossing[0] = -edge;
    write_position(self->out, crossing);
}

static planet_status write_river(const planet_field *field, size_t number, text *out) {
    line self = {.out = out, .number = number};
    planet_river_point *points = malloc(planet_river_room(field, number) * sizeof *points);
    if (!points)
        return PLANET_NO_MEMORY;
    self.river = planet_river_trace(field, number, points);
    self.width = points[self.river.point_count - 1].width;
    open_feature(&self);
    double positions[2][3] = {0};
    for (size_t i = 0; i < self.river.point_count; i++) {
        double *here = positions[i % 2], *before = positions[1 - i % 2];
        planet_lat_lon(points[i].direction, &here[1], &here[0]);
        here[2] = points[i].height;
        if (i > 0 && fabs(here[0] - before[0]) > 180)
            cross_date_line(&self, before, here);
        write_position(out, here);
    }
    text_add(out, "]}}");
    free(points);
    return PLANET_OK;
}

static size_t listed(const render_context *context) {
    return (size_t)fmin((double)planet_river_count(context->field),
                        context->request->options.count);
}

static planet_status write_rivers(void *data, size_t index, text *out) {
    const render_context *context = data;
    slice_span span = slice_at(index, listed(context), RIVERS_PER_SLICE);
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < span.count && status == PLANET_OK; i++)
        status = write_river(context->field, span.first + i, out);
    return status;
}

planet_status rivers_render(const render_context *context, body *out) {
    render_context shared = *context;
    return body_add_list(out, "{\"type\":\"FeatureCollection\",\"features\":[", context->runner,
                         slice_count(listed(context), RIVERS_PER_SLICE), write_rivers, &shared);
}
