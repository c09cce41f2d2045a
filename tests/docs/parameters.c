/* Prints docs/parameters.md from the parameter and route tables. */
#include <math.h>
#include <stdio.h>

#include "api/routes/route.h"

static bool varies_by_preset(const value_spec *spec) {
    const planet_recipe first = planet_recipe_default(0);
    for (planet_preset preset = 1; preset < PLANET_PRESET_COUNT; preset++) {
        const planet_recipe other = planet_recipe_default(preset);
        if (value_get(spec, &other) != value_get(spec, &first) && !isnan(value_get(spec, &other)))
            return true;
    }
    return false;
}

static void print_row(param_id id) {
    const value_spec *spec = &params[id].spec;
    if (spec->kind == VALUE_OTHER) {
        printf("| `%s` | | %s | %s |\n", spec->name, id == PARAM_SEED ? "0" : "", spec->help);
        return;
    }
    const planet_recipe recipe = planet_recipe_default(DEFAULT_PRESET);
    double initial = id < PARAM_RECIPE_END ? value_get(spec, &recipe) : spec->initial;
    printf("| `%s` | %s | %s%s | %s |\n", spec->name, value_describe(spec).text,
           isnan(initial) ? "" : value_spell(spec, initial).text,
           id > PARAM_PRESET && id < PARAM_RECIPE_END && varies_by_preset(spec) ? " †" : "",
           spec->help);
}

#define TABLE_HEAD "\n\n| name | values | default | meaning |\n|---|---|---|---|\n"

int main(void) {
    printf("# Parameters\n\n`make docs` writes this page from the tables in `api/`.\n\n## "
           "Presets\n\n| name | planet |\n|---|---|\n");
    for (planet_preset preset = 0; preset < PLANET_PRESET_COUNT; preset++)
        printf("| `%s` | %s |\n", planet_preset_names[preset], planet_preset_description(preset));
    printf("\n## Recipe\n\nEvery resource takes these. A default marked † is that of `%s`; other "
           "presets differ." TABLE_HEAD,
           planet_preset_names[DEFAULT_PRESET]);
    for (param_id id = 0; id < PARAM_RECIPE_END; id++)
        print_row(id);
    for (size_t first = 0, end; first < route_count; first = end) {
        for (end = first; end < route_count && routes[end].render == routes[first].render;)
            end++;
        if (routes[first].options[0] == PARAM_COUNT)
            continue;
        printf("\n## Options of");
        for (size_t i = first; i < end; i++)
            printf("%s `%s`", i > first ? "," : "", routes[i].pattern);
        printf(TABLE_HEAD);
        for (const param_id *id = routes[first].options; *id != PARAM_COUNT; id++)
            print_row(*id);
    }
    return 0;
}
