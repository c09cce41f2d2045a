/* climate.json: the year at one place. */
#include <math.h>

#include "api/base/json.h"
#include "api/routes/table.h"

bool climate_resolve(request *self, problem *why) {
    const char *missing = !self->given[PARAM_LAT] ? "lat" : !self->given[PARAM_LON] ? "lon" : NULL;
    return missing ? refuse(why, STATUS_BAD_REQUEST, missing, "%s is missing. Give lat and lon.",
                            missing)
                   : points_resolve(self, why);
}

request_cost climate_cost(const request *self) {
    return (request_cost){
        .samples = 1000, .lone_points = option_loneliness(self, INFINITY), .bytes = 1e6};
}

static void write_month(size_t number, const struct planet_month *month, text *out) {
    json_open(out, NULL, '{');
    json_whole(out, "month", number);
    json_rounded(out, "temperature", month->temperature, 6);
    json_rounded(out, "rain", month->rain, 6);
    json_rounded(out, "snow", month->snow, 3);
    json_numbers(out, "wind", (double[]){month->wind[0], month->wind[1]}, 2, 3);
    json_numbers(out, "current", (double[]){month->current[0], month->current[1]}, 2, 3);
    json_close(out, '}');
}

planet_status climate_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    planet_climate year;
    planet_status status = planet_sample_climate(
        context->field, planet_direction(options->lat, options->lon), options->spacing, &year);
    if (status != PLANET_OK)
        return status;
    text json = {0};
    json_open(&json, NULL, '{');
    json_rounded(&json, "lat", options->lat, 15);
    json_rounded(&json, "lon", options->lon, 15);
    json_rounded(&json, "height", year.height, 10);
    json_string(&json, "koppen", planet_koppens[year.koppen].name);
    json_string(&json, "description", planet_koppens[year.koppen].description);
    json_rounded(&json, "temperature", year.temperature, 6);
    json_rounded(&json, "rain", year.rain, 6);
    json_open(&json, "months", '[');
    for (size_t month = 0; month < PLANET_MONTHS; month++)
        write_month(month + 1, &year.months[month], &json);
    json_close(&json, ']');
    text_add(&json, "}\n");
    body_adopt_text(out, &json);
    return PLANET_OK;
}
