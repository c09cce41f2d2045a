/* atlas.geojson, and planet.json's summary. */
#include "api/routes/atlas.h"

#include "api/base/json.h"
#include "api/routes/geojson.h"
#include "api/routes/vectors.h"

/* A thousandth of a degree is a 300th of the survey's step. */
enum { FEATURES_PER_SLICE = 16, DECIMALS = 3, AREA_DIGITS = 6 };

bool atlas_resolve(request *self, problem *why) {
    (void)why;
    if (self->options.kinds == 0)
        option_reset(self, PARAM_KINDS);
    return true;
}

request_cost atlas_cost(const request *self) {
    (void)self;
    return (request_cost){
        .samples = 2 * SURVEY_SAMPLES, .lone_points = 100, .bytes = 3 * SURVEY_BYTES};
}

static void write_peak(const char *key, const planet_peak *peak, text *out) {
    json_open(out, key, '{');
    json_string(out, "name", peak->name.text);
    write_lat_lon(out, peak->direction);
    json_rounded(out, "height", peak->height, 10);
    json_close(out, '}');
}

static void write_outlet(const struct planet_outlet *outlet, text *out) {
    if (outlet->river != PLANET_JOINS_NONE)
        json_whole(out, "river", outlet->river);
    json_rounded(out, "discharge", outlet->discharge, 5);
    json_string(out, "mouth", outlet->at_sea ? "sea" : "sink");
    json_color(out, "color", outlet->color);
}

static void write_basics(const planet_feature *feature, text *out) {
    json_whole(out, "id", feature->id);
    json_string(out, "name", feature->name.text);
    if (feature->rank)
        json_string(out, "class", feature->rank);
    json_rounded(out, "area", feature->area, AREA_DIGITS);
    write_lat_lon(out, feature->middle);
}

static void write_feature(const planet_feature *feature, bool as_point, text *out) {
    geojson_open_feature(out, feature->id);
    json_string(out, "kind", planet_feature_kind_names[feature->kind]);
    write_basics(feature, out);
    json_whole(out, "language", (uint64_t)feature->language);
    if (feature->kind != PLANET_FEATURE_LANDMASS && feature->landmass)
        json_whole(out, "landmass", feature->landmass);
    if (feature->kind == PLANET_FEATURE_LAKE)
        json_rounded(out, "height", feature->level, 6);
    if (feature->kind == PLANET_FEATURE_RANGE)
        write_peak("peak", &feature->peak, out);
    if (feature->kind == PLANET_FEATURE_BASIN)
        write_outlet(&feature->outlet, out);
    if (as_point)
        geojson_close_as_point(out, feature->middle);
    else
        geojson_close_as_area(out, feature->rings, feature->ring_count, DECIMALS);
}

typedef struct listing {
    planet_atlas atlas;
    bool as_points;
} listing;

static planet_status write_features(void *data, size_t index, text *out) {
    const listing *list = data;
    slice_span span = slice_at(index, list->atlas.count, FEATURES_PER_SLICE);
    for (size_t i = span.first; i < span.first + span.count; i++)
        write_feature(&list->atlas.features[i], list->as_points, out);
    return PLANET_OK;
}

planet_status atlas_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    listing list = {.as_points = options->geometry == GEOMETRY_POINT};
    planet_status status = planet_atlas_create(
        context->field, options->kinds, (size_t)options->count, context->runner, &list.atlas);
    if (status == PLANET_OK)
        status =
            body_add_list(out, FEATURES_HEAD, context->runner,
                          slice_count(list.atlas.count, FEATURES_PER_SLICE), write_features, &list);
    planet_atlas_free(&list.atlas);
    return status;
}

static void write_longest_river(const struct planet_longest_river *river, text *out) {
    json_open(out, "longest_river", '{');
    json_string(out, "name", river->name.text);
    json_whole(out, "river", river->number);
    json_rounded(out, "length", river->length, 5);
    json_rounded(out, "discharge", river->discharge, 5);
    json_close(out, '}');
}

void write_summary(const planet_summary *summary, text *out) {
    json_open(out, "summary", '{');
    json_whole(out, "landmasses", summary->landmass_count);
    json_whole(out, "continents", summary->continent_count);
    json_open(out, "largest_landmasses", '[');
    for (size_t i = 0; i < summary->landmass_count && i < PLANET_SUMMARY_LANDMASSES; i++) {
        json_open(out, NULL, '{');
        write_basics(&summary->landmasses[i], out);
        json_close(out, '}');
    }
    json_close(out, ']');
    if (*summary->highest_peak.name.text)
        write_peak("highest_peak", &summary->highest_peak, out);
    else
        json_raw(out, "highest_peak", "null");
    if (*summary->longest_river.name.text)
        write_longest_river(&summary->longest_river, out);
    else
        json_raw(out, "longest_river", "null");
    json_rounded(out, "mean_temperature", summary->mean_temperature, 4);
    json_rounded(out, "habitable_share", summary->habitable_share, 3);
    json_close(out, '}');
}
