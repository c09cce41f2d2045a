#include "api/request/route.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/base/words.h"

bool route_takes(const route *self, param_id id) {
    const param_id *listed = id < PARAM_RECIPE_END ? self->fieldless : self->options;
    while (listed && *listed != PARAM_COUNT && *listed != id)
        listed++;
    return !listed || *listed == id;
}

param_id route_param_named(const route *self, const char *name) {
    size_t size = strlen(name);
    char initial = word_initial(name, size);
    for (param_id id = 0; id < PARAM_RECIPE_END; id++)
        if (*params[id].spec.name == initial && word_matches(name, size, params[id].spec.name) &&
            route_takes(self, id))
            return id;
    for (const param_id *id = self->options; *id != PARAM_COUNT; id++)
        if (*params[*id].spec.name == initial && word_matches(name, size, params[*id].spec.name))
            return *id;
    return PARAM_COUNT;
}

bool route_has_in_path(const route *self, param_id option) {
    char braced[48];
    snprintf(braced, sizeof braced, "{%s}", params[option].spec.name);
    return strstr(self->pattern, braced);
}

const char *route_media_type(const route *self) {
    static const char *const types[] = {[FORMAT_GLB] = "model/gltf-binary",
                                        [FORMAT_GLTF] = "model/gltf+json",
                                        [FORMAT_BIN] = "application/octet-stream",
                                        [FORMAT_OBJ] = "model/obj",
                                        [FORMAT_STL] = "model/stl",
                                        [FORMAT_JSON] = "application/json",
                                        [FORMAT_GEOJSON] = "application/geo+json",
                                        [FORMAT_PNG] = "image/png",
                                        [FORMAT_RAW] = "application/octet-stream",
                                        [FORMAT_TIFF] = "image/tiff",
                                        [FORMAT_ZIP] = "application/zip"};
    return types[self->format];
}

bool route_is_compressed(const route *self) {
    return self->format == FORMAT_BIN || self->format == FORMAT_PNG ||
           self->format == FORMAT_TIFF || self->format == FORMAT_ZIP;
}

void option_reset(request *self, param_id option) {
    value_set(&params[option].spec, &self->options, params[option].spec.initial);
}

bool option_is_default(const request *self, param_id option) {
    double value = value_get(&params[option].spec, &self->options);
    return value == params[option].spec.initial || isnan(value);
}

void option_resolve_blend(request *self, bool used) {
    static const param_id options[] = {BLEND_OPTIONS};
    for (size_t i = 0; !used && i < COUNT_OF(options); i++)
        option_reset(self, options[i]);
    if (self->options.blend.rock_slope == planet_edition_rock_slope(self->recipe.edition))
        option_reset(self, PARAM_ROCK_SLOPE);
}

double option_loneliness(const request *self, double gap) {
    /* Each halving of the spacing takes as long, but neighbours share the first three. */
    const int halvings = 15, shared = 3;
    double radius = self->recipe.radius, coarsest = planet_recipe_lone_cost(&self->recipe).spacing;
    double from = fmin(ldexp(gap * radius, -shared), coarsest),
           to = fmax(self->options.spacing, ldexp(coarsest, -halvings));
    return from > to && !isnan(self->options.spacing) ? logb(from / to) / halvings : 0;
}

double option_lone_points(const request *self, double count, double share) {
    return count * option_loneliness(self, sqrt(4 * M_PI * share / fmax(count, 1)));
}

double option_spacing(const request *self) {
    const planet_piece *patch = &self->options.piece;
    if (route_takes(self->route, PARAM_XYZ_Z) && isnan(self->options.spacing))
        return planet_map_spacing(&(planet_map_spec){.projection = PLANET_PROJECTION_MERCATOR,
                                                     .width = self->options.width,
                                                     .tile = self->options.web_tile},
                                  self->recipe.radius);
    return route_takes(self->route, PARAM_INDEX) && isnan(self->options.spacing)
               ? planet_piece_spacing(patch, patch->edge_rows, self->recipe.radius)
               : self->options.spacing;
}
