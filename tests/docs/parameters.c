/* Prints docs/parameters.md from the parameter and route tables. */
#include <math.h>
#include <stdio.h>

#include "api/recipe/layer_members.h"
#include "api/routes/table.h"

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
    if (!value_is_scalar(spec)) {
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

/* The members that this kind has, less those that every kind in `shared` has too. */
static void print_members(const record_type *type, unsigned kind, unsigned shared,
                          const void *defaults) {
    printf(TABLE_HEAD);
    for (const member *each = type->members; each < type->members + type->count; each++) {
        const value_spec *spec = &each->spec;
        if (kind == EVERY_KIND ? each->kinds != EVERY_KIND
                               : !(each->kinds >> kind & 1) || each->kinds == shared)
            continue;
        bool scalar = value_is_scalar(spec);
        double initial = !scalar || (defaults && each == type->members) ? NAN
                         : defaults                                     ? value_get(spec, defaults)
                                                                        : spec->initial;
        printf("| `%s` | %s | %s | %s |\n", spec->name, scalar ? value_describe(spec).text : "",
               isnan(initial) ? "" : value_spell(spec, initial).text, spec->help);
    }
}

static void print_layers(void) {
    const planet_layer noise = planet_layer_default(PLANET_LAYER_NOISE);
    const planet_mask mask = mask_default(PLANET_MASK_NOISE);
    printf("\n## Every layer");
    print_members(&layer_record, EVERY_KIND, 0, &noise);
    printf("\n### Its mask\n\nThe defaults are a noise mask's; by height they are 0 to 0.3, and by "
           "latitude 50 to 70.");
    print_members(&mask_record, PLANET_MASK_NOISE, 0, &mask);
    for (planet_layer_type type = 0; type < PLANET_LAYER_TYPE_COUNT; type++) {
        const planet_layer defaults = planet_layer_default(type);
        printf("\n### A `%s` layer\n\nIts weight defaults to %g.", layer_type_names[type],
               defaults.weight);
        print_members(&layer_record, type, EVERY_KIND, &defaults);
    }
    printf("\n## A stroke");
    print_members(&stroke_record, 0, 0, NULL);
}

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
    print_layers();
    for (size_t first = 0, end; routes[first].pattern; first = end) {
        for (end = first; routes[end].render == routes[first].render;)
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
