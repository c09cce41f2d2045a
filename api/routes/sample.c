/* sample: the field at points. */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/routes/table.h"
#include "api/routes/vectors.h"

enum { POINTS_PER_SLICE = 512 };

bool points_resolve(request *self, problem *why) {
    (void)why;
    if (isnan(self->options.spacing))
        self->options.spacing = 0;
    return true;
}

bool sample_resolve(request *self, problem *why) {
    bool lat = self->given[PARAM_LAT], lon = self->given[PARAM_LON];
    points_resolve(self, why);
    if (self->given[PARAM_POINTS])
        return !(lat || lon) ||
               refuse(why, STATUS_BAD_REQUEST, "points",
                      "points cannot be combined with lat and lon: give one point or a list.");
    if (!lat || !lon)
        return refuse(
            why, STATUS_BAD_REQUEST, lat ? "lon" : "lat",
            "%s is missing. Give lat and lon, or points: a list of [lat, lon] or [x, y, z].",
            lat ? "lon" : "lat");
    sample_point *point = malloc(sizeof *point);
    if (!point)
        return refuse_no_memory(why);
    request_options *options = &self->options;
    *point =
        (sample_point){options->lat, options->lon, planet_direction(options->lat, options->lon)};
    options->points = (value_list){point, sizeof *point};
    option_reset(self, PARAM_LAT);
    option_reset(self, PARAM_LON);
    return true;
}

static size_t point_count(const request *self) {
    return self->options.points.size / sizeof(sample_point);
}

static double lone_points(const request *self) {
    const sample_point *points = self->options.points.items;
    double total = option_loneliness(self, INFINITY);
    for (size_t i = 1; total > 0 && i < point_count(self); i++) {
        planet_vec3 a = points[i - 1].direction, b = points[i].direction;
        total += option_loneliness(self, fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z));
    }
    return total;
}

request_cost sample_cost(const request *self) {
    return (request_cost){.samples = 20.0 * (double)point_count(self),
                          .lone_points = lone_points(self),
                          .bytes = 900.0 * (double)point_count(self) + 1e6};
}

static void write_ground(const planet_ground *ground, text *out) {
    json_open(out, "cover", '{');
    for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
        json_rounded(out, planet_cover_names[kind], ground->cover[kind], 7);
    json_close(out, '}');
    json_rounded(out, "discharge", ground->discharge, 6);
}

static void write_sample(const planet_field *field, const sample_point *point,
                         const planet_sample *sample, const planet_ground *ground, text *out) {
    json_open(out, NULL, '{');
    json_rounded(out, "lat", point->lat, 15);
    json_rounded(out, "lon", point->lon, 15);
    json_rounded(out, "height", sample->height, 10);
    json_rounded(out, "water", sample->water, 10);
    write_vector(out, "position", sample->position, 15);
    write_vector(out, "normal", sample->normal, 7);
    json_rounded(out, "slope", sample->slope, 6);
    json_rounded(out, "temperature", sample->temperature, 6);
    json_rounded(out, "moisture", sample->moisture, 6);
    json_string(out, "biome", planet_biomes[sample->biome].name);
    json_color(out, "color", sample->color);
    if (planet_field_has_seasons(field)) {
        json_string(out, "koppen", planet_koppens[ground->koppen].name);
        json_rounded(out, "rain", ground->rain, 6);
    }
    if (planet_field_has_cover(field))
        write_ground(ground, out);
    json_close(out, '}');
}

typedef struct sample_list {
    const request *asked;
    const planet_field *field;
    planet_sample *samples;
    planet_ground *grounds;
} sample_list;

static planet_status write_samples(void *data, size_t index, text *out) {
    const sample_list *list = data;
    const sample_point *points = list->asked->options.points.items;
    slice_span span = slice_at(index, point_count(list->asked), POINTS_PER_SLICE);
    for (size_t i = span.first; i < span.first + span.count; i++)
        write_sample(list->field, &points[i], &list->samples[i], &list->grounds[i], out);
    return PLANET_OK;
}

/* All at once, so that the core can take the points in the quickest order. */
static planet_status take_samples(const render_context *context, sample_list *list) {
    const request_options *options = &context->request->options;
    size_t count = point_count(context->request);
    planet_vec3 *directions = planet_alloc(count * sizeof *directions);
    list->samples = planet_alloc(count * sizeof *list->samples);
    list->grounds = planet_alloc(count * sizeof *list->grounds);
    planet_status status = PLANET_NO_MEMORY;
    if (directions && list->samples && list->grounds) {
        for (size_t i = 0; i < count; i++)
            directions[i] = ((const sample_point *)options->points.items)[i].direction;
        status = planet_sample_ground(context->field, directions, count, options->spacing,
                                      context->runner, list->samples, list->grounds);
    }
    free(directions);
    return status;
}

planet_status sample_render(const render_context *context, body *out) {
    sample_list list = {.asked = context->request, .field = context->field};
    planet_status status = take_samples(context, &list);
    if (status == PLANET_OK)
        status = body_add_list(out, "{\"samples\":[", context->runner,
                               slice_count(point_count(context->request), POINTS_PER_SLICE),
                               write_samples, &list);
    free(list.samples);
    free(list.grounds);
    return status;
}
