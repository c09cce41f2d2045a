/* raycast: where rays first meet the ground or its water. */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/routes/table.h"
#include "api/routes/vectors.h"

enum { HITS_PER_SLICE = 1024 };

bool raycast_resolve(request *self, problem *why) {
    return points_resolve(self, why) &&
           (self->given[PARAM_RAYS] ||
            refuse(why, STATUS_BAD_REQUEST, "rays",
                   "rays is missing. Give a list of {\"origin\": [x, y, z], \"direction\": [x, y, "
                   "z], \"length\": metres}."));
}

static size_t ray_count(const request *self) {
    return self->options.rays.size / sizeof(planet_ray);
}

request_cost raycast_cost(const request *self) {
    /* Radians of ground, for a ray that skims it: for each sample, and for each lone point's
     * effort. The planet's curve lifts it clear within the third. */
    const double per_sample = 2e-7, per_lone_point = 1.6e-4, longest_skim = 0.01;
    const planet_ray *rays = self->options.rays.items;
    double radius = self->recipe.radius, relief = planet_recipe_amplitude(&self->recipe) * radius;
    double finest = fmax(per_sample, self->options.spacing / radius / 4), swept = 0;
    for (size_t i = 0; i < ray_count(self); i++)
        swept +=
            fmin(planet_ray_sweep(&rays[i], radius - relief, radius + 2 * relief), longest_skim);
    double count = (double)ray_count(self);
    return (request_cost){.samples = 500 * count + swept / finest,
                          .lone_points = option_loneliness(self, INFINITY) *
                                         (2 * count + swept / fmax(per_lone_point, 200 * finest)),
                          .bytes = 600 * count + 200.0 * (double)self->recipe.stroke_count + 1e6};
}

static void write_hit(const planet_hit *hit, double radius, text *out) {
    if (isnan(hit->distance)) {
        json_raw(out, NULL, "null");
        return;
    }
    const planet_vec3 at = hit->position;
    double lat, lon;
    planet_lat_lon(at, &lat, &lon);
    json_open(out, NULL, '{');
    json_rounded(out, "distance", hit->distance, 15);
    write_vector(out, "position", at, 15);
    write_vector(out, "normal", hit->normal, 7);
    json_rounded(out, "lat", lat, 15);
    json_rounded(out, "lon", lon, 15);
    double height = sqrt(at.x * at.x + at.y * at.y + at.z * at.z) - radius;
    json_rounded(out, "height", fabs(height) < 1e-14 * radius ? 0 : height, 10);
    json_raw(out, "water", hit->water ? "true" : "false");
    json_close(out, '}');
}

typedef struct hit_list {
    const request *asked;
    planet_hit *hits;
} hit_list;

static planet_status write_hits(void *data, size_t index, text *out) {
    const hit_list *list = data;
    slice_span span = slice_at(index, ray_count(list->asked), HITS_PER_SLICE);
    for (size_t i = span.first; i < span.first + span.count; i++)
        write_hit(&list->hits[i], list->asked->recipe.radius, out);
    return PLANET_OK;
}

planet_status raycast_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    size_t count = ray_count(context->request);
    hit_list list = {context->request, calloc(count + 1, sizeof(planet_hit))};
    planet_status status =
        list.hits ? planet_raycast(context->field, options->rays.items, count, options->spacing,
                                   !options->under_water, context->runner, list.hits)
                  : PLANET_NO_MEMORY;
    if (status == PLANET_OK)
        status = body_add_list(out, "{\"hits\":[", context->runner,
                               slice_count(count, HITS_PER_SLICE), write_hits, &list);
    free(list.hits);
    return status;
}
