/* A tile's props.json */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/base/number.h"
#include "api/routes/piece.h"
#include "api/routes/vectors.h"

const char *const prop_type_names[PLANET_PROP_TYPE_COUNT] = {"tree", "bush", "rock"};

bool props_resolve_spacing(request *self, double least, double least_default, problem *why) {
    double radius = self->recipe.radius, *spacing = &self->options.prop_spacing;
    const char *reason = least > PLANET_PROP_SPACING_MIN * radius ? "size" : "radius";
    least = fmax(least, PLANET_PROP_SPACING_MIN * radius);
    if (isnan(*spacing))
        *spacing = fmax(fmin(10, radius / 50), fmax(least, least_default));
    return *spacing >= 0.9999 * least ||
           refuse(why, STATUS_BAD_REQUEST, "prop_spacing",
                  "prop_spacing: %s is too small. At this %s it must be at least %g.",
                  number_exact(*spacing).digits, reason, least);
}

bool props_resolve(request *self, problem *why) {
    self->options.piece.rows = 1;
    return props_resolve_spacing(self, 0, 0, why) && points_resolve(self, why) &&
           piece_resolve(self, why);
}

request_cost props_cost(const request *self) {
    /* Props are chosen at full detail. From this level on, they share more and more of it. */
    const int scattered_level = 6;
    double lone = PLANET_PROPS_MAX * fmin(ldexp(1, scattered_level - self->options.piece.level), 1);
    return (request_cost){.samples = 20.0 * PLANET_PROPS_MAX, .lone_points = lone, .bytes = 3e6};
}

/* `kind` may be NULL. */
static void write_prop(const planet_prop *prop, const char *kind, text *out) {
    json_open(out, NULL, '{');
    json_whole(out, "id", prop->id);
    json_string(out, "type", prop_type_names[prop->type]);
    if (kind)
        json_string(out, "kind", kind);
    json_string(out, "biome", planet_biomes[prop->biome].name);
    write_vector(out, "position", prop->position, 14);
    write_vector(out, "up", prop->up, 7);
    json_rounded(out, "rotation", prop->rotation, 4);
    json_rounded(out, "scale", prop->scale, 3);
    json_close(out, '}');
}

planet_status props_render(const render_context *context, body *out) {
    const planet_piece tile = piece_of(context->request);
    planet_prop *props = malloc(PLANET_PROPS_MAX * sizeof *props);
    planet_prop_kind kinds[PLANET_PROPS_MAX];
    size_t count = 0;
    bool complete = false;
    planet_status status = props ? planet_props_find_kinds(context->field, &tile,
                                                           context->request->options.prop_spacing,
                                                           props, kinds, &count, &complete)
                                 : PLANET_NO_MEMORY;
    text json = {0};
    text_printf(&json, "{\"complete\":%s,\"props\":[", complete ? "true" : "false");
    bool covered = planet_field_has_cover(context->field);
    for (size_t i = 0; i < count; i++)
        write_prop(&props[i], covered ? planet_prop_kind_names[kinds[i]] : NULL, &json);
    text_add(&json, "]}\n");
    body_adopt_text(out, &json);
    free(props);
    return status;
}
