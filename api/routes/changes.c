/* changes.json */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/json.h"
#include "api/recipe/id.h"
#include "api/routes/table.h"
#include "api/routes/xyz.h"

static void pack_without_strokes(planet_recipe recipe, text *out) {
    recipe.stroke_count = 0;
    recipe_pack(&recipe, STAGE_FIELD, IMAGE_DIGEST, out);
}

bool changes_resolve(request *self, problem *why) {
    const value_list *since = &self->options.since;
    if (!since->items)
        return refuse(why, STATUS_BAD_REQUEST, "since",
                      "since is missing. Give the id of the planet to compare this one with.");
    if (!request_add_id(self, since->items, since->size, why)) {
        if (strcmp(why->parameter, "id") == 0)
            memcpy(why->parameter, "since", sizeof "since");
        return false;
    }
    text now = {0}, then = {0};
    pack_without_strokes(self->recipe, &now);
    pack_without_strokes(self->others[0], &then);
    bool failed = now.failed || then.failed;
    self->worldless = failed || now.size != then.size || memcmp(now.data, then.data, now.size) != 0;
    text_free(&now);
    text_free(&then);
    return !failed || refuse_no_memory(why);
}

request_cost changes_cost(const request *self) {
    double strokes =
        (double)(self->recipe.stroke_count + (self->others ? self->others->stroke_count : 0));
    return (request_cost){.samples = 100, .bytes = 300 * strokes + 4e6};
}

static void write_circle(const planet_circle *circle, double radius, text *out) {
    double lat, lon;
    planet_lat_lon(circle->centre, &lat, &lon);
    /* Larger by what rounding can take. */
    double size = circle->size * (1 + 2e-5) + 4e-8;
    json_open(out, NULL, '{');
    json_rounded(out, "lat", lat, 11);
    json_rounded(out, "lon", lon, 11);
    json_rounded(out, "size", size, 6);
    json_rounded(out, "size_m", size * M_PI / 180 * radius, 6);
    json_close(out, '}');
}

planet_status changes_render(const render_context *context, body *out) {
    planet_changes found = {.everywhere = true, .rescaled = true};
    planet_status status = PLANET_OK;
    if (context->field) {
        status = planet_field_changes(context->field, context->others[0], &found);
        found.everywhere |= terrarium_scale(context->field) != terrarium_scale(context->others[0]);
    }
    text json = {0};
    json_open(&json, NULL, '{');
    json_raw(&json, "everywhere", found.everywhere ? "true" : "false");
    json_raw(&json, "rescaled", found.rescaled ? "true" : "false");
    json_open(&json, "circles", '[');
    for (size_t i = 0; i < found.count && !found.everywhere; i++)
        write_circle(&found.circles[i], context->request->recipe.radius, &json);
    text_add(&json, "]}\n");
    free(found.circles);
    body_adopt_text(out, &json);
    return status;
}
