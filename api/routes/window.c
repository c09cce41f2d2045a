#include "api/routes/window.h"

#include <math.h>
#include <stdlib.h>

#include "api/base/number.h"
#include "api/routes/map_source.h"

param_id window_first_option(const request *self) {
    static const param_id options[] = {WINDOW_OPTIONS};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (!option_is_default(self, options[i]))
            return options[i];
    return PARAM_COUNT;
}

bool window_resolve(request *self, problem *why) {
    request_options *options = &self->options;
    for (param_id id = PARAM_LOCAL_LAT; id <= PARAM_LOCAL_SIZE; id++)
        if (!self->given[id])
            return refuse(why, STATUS_BAD_REQUEST, params[id].spec.name,
                          "%s is missing. A window needs lat, lon and size.", params[id].spec.name);
    options->projection = PLANET_PROJECTION_LOCAL;
    const planet_map_spec spec = map_spec_of(self);
    double radius = self->recipe.radius, furthest = PLANET_WINDOW_REACH * radius;
    if (options->window.size > 2 * furthest)
        return refuse(why, STATUS_BAD_REQUEST, "size",
                      "size: %s metres is more than once round this planet, whose radius is %s. "
                      "Lower size to %g or less, or raise radius: Earth's is 6371000.",
                      number_exact(options->window.size).digits, number_exact(radius).digits,
                      2 * furthest);
    const char *name = abs(options->east) > abs(options->north) ? "east" : "north";
    if (planet_window_reach(&spec) > furthest)
        return refuse(why, STATUS_BAD_REQUEST, name,
                      "%s: this window would lie past the far side of the planet. At this size, "
                      "%s can be up to %.0f either way.",
                      name, name, floor(furthest / options->window.size - 0.5));
    if (isnan(options->spacing))
        options->spacing = planet_map_spacing(&spec, radius);
    return true;
}

double window_share(const request *self) {
    double side = self->options.window.size / self->recipe.radius;
    return fmin(side * side / (4 * M_PI), 1);
}

double window_effort(const request *self) {
    return option_spacing(self) < planet_recipe_lone_cost(&self->recipe).spacing ? 4 : 1;
}
