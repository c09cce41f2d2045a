/* system.json */
#include <stdlib.h>

#include "api/base/json.h"
#include "api/recipe/id.h"
#include "api/routes/table.h"

enum { DIGITS = 9, PASCALS_IN_A_BAR = 100000 };

request_cost system_cost(const request *self) {
    (void)self;
    return (request_cost){.samples = 2000, .bytes = 3e5};
}

static void write_star(const planet_star *star, text *out) {
    json_open(out, "star", '{');
    json_string(out, "name", star->name.text);
    json_string(out, "class", planet_star_class_names[star->kind]);
    json_rounded(out, "mass", star->mass, DIGITS);
    json_rounded(out, "luminosity", star->luminosity, DIGITS);
    json_rounded(out, "radius", star->radius, DIGITS);
    json_rounded(out, "temperature", star->temperature, DIGITS);
    json_rounded(out, "age", star->age, DIGITS);
    json_color(out, "color", star->color);
    json_numbers(out, "habitable_zone", star->habitable_zone, 2, DIGITS);
    json_rounded(out, "frost_line", star->frost_line, DIGITS);
    json_close(out, '}');
}

static void write_orbit(const planet_orbit *orbit, text *out) {
    json_open(out, "orbit", '{');
    json_rounded(out, "semi_major_axis", orbit->semi_major_axis, DIGITS);
    json_rounded(out, "period", orbit->period, DIGITS);
    json_rounded(out, "eccentricity", orbit->eccentricity, DIGITS);
    json_rounded(out, "inclination", orbit->inclination, DIGITS);
    json_rounded(out, "ascending_node", orbit->ascending_node, DIGITS);
    json_rounded(out, "periapsis_argument", orbit->periapsis_argument, DIGITS);
    json_rounded(out, "mean_anomaly", orbit->mean_anomaly, DIGITS);
    json_close(out, '}');
}

/* Leaves its list of moons open. */
static void open_body(const planet_body *each, text *out) {
    const planet_recipe *recipe = &each->recipe;
    json_open(out, NULL, '{');
    json_string(out, "name", each->name.text);
    json_key(out, "id");
    text_add(out, "\"");
    id_write(recipe, out);
    text_add(out, "\"");
    json_string(out, "kind", planet_body_kind_names[each->kind]);
    json_string(out, "preset", planet_preset_names[recipe->preset]);
    json_rounded(out, "mass", each->mass, DIGITS);
    json_rounded(out, "radius", recipe->radius, DIGITS);
    json_rounded(out, "gravity", each->gravity, 5);
    json_rounded(out, "sunlight", each->sunlight, DIGITS);
    json_rounded(out, "pressure", PASCALS_IN_A_BAR * recipe->pressure, DIGITS);
    json_string(out, "spin",
                params[PARAM_SPIN].spec.words[each->locked ? PLANET_SPIN_LOCKED : recipe->spin]);
    json_rounded(out, "rotation_period", each->rotation_period, DIGITS);
    json_rounded(out, "tilt", recipe->tilt, DIGITS);
    json_raw(out, "habitable", each->habitable ? "true" : "false");
    json_raw(out, "rings", each->rings ? "true" : "false");
    write_orbit(&each->orbit, out);
    json_open(out, "moons", '[');
}

static void write_moonless(const planet_body *list, size_t count, text *out) {
    for (size_t i = 0; i < count; i++) {
        open_body(&list[i], out);
        text_add(out, "]}");
    }
}

static void write_system(const planet_system *system, text *out) {
    json_open(out, NULL, '{');
    write_star(&system->star, out);
    json_open(out, "bodies", '[');
    for (const planet_family *each = system->families;
         each < system->families + system->planet_count; each++) {
        open_body(&each->planet, out);
        write_moonless(each->moons, each->moon_count, out);
        text_add(out, "]}");
    }
    json_close(out, ']');
    json_open(out, "belt", '{');
    json_string(out, "name", system->belt.name.text);
    json_rounded(out, "inner_radius", system->belt.inner_radius, DIGITS);
    json_rounded(out, "outer_radius", system->belt.outer_radius, DIGITS);
    json_open(out, "asteroids", '[');
    write_moonless(system->belt.asteroids, PLANET_ASTEROIDS, out);
    text_add(out, "]}}\n");
}

planet_status system_render(const render_context *context, body *out) {
    const request *asked = context->request;
    const planet_system_spec spec = {asked->recipe.seed, asked->recipe.edition, asked->options.star,
                                     asked->options.count, asked->options.habitable};
    planet_system *system;
    planet_status status = planet_system_create(&spec, &system);
    if (status != PLANET_OK)
        return status;
    text json = {0};
    write_system(system, &json);
    body_adopt_text(out, &json);
    free(system);
    return PLANET_OK;
}
