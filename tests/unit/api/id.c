#include "api/recipe/id.h"

#include "tests/unit/support/planets.h"
#include <math.h>

static planet_recipe random_recipe(uint64_t state) {
    planet_recipe recipe = seeded_recipe((planet_preset)(state % PLANET_PRESET_COUNT), (int)state);
    for (param_id id = PARAM_EDITION + 1; id < PARAM_RECIPE_END; id++) {
        const value_spec *spec = &params[id].spec;
        double value = spec->words ? (double)(random_next(&state) % 3)
                                   : random_between(&state, spec->min, spec->max);
        uint64_t style = random_next(&state) % 3;
        value = spec->kind == VALUE_WHOLE ? floor(value)
                : style == 1              ? round(value * 100) / 100
                                          : value;
        if (spec->kind != VALUE_OTHER && style > 0 && value_is_allowed(spec, value))
            recipe_set(&recipe, id, value + 0.0);
    }
    return recipe;
}

TEST(ids_give_back_every_value_exactly) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        planet_recipe recipe = random_recipe(seed), read;
        text id = {0};
        problem why;
        id_write(&recipe, &id);
        REQUIRE(id_read(id.data, id.size, &read, &(recipe_reader){.why = &why}), "%s", why.detail);
        ck_assert_str_eq(read.seed, recipe.seed);
        for (param_id each = 0; each < PARAM_RECIPE_END; each++) {
            const value_spec *spec = &params[each].spec;
            REQUIRE(spec->kind == VALUE_OTHER ||
                        value_get(spec, &read) == value_get(spec, &recipe) ||
                        (isnan(value_get(spec, &read)) && isnan(value_get(spec, &recipe))),
                    "%s changed", spec->name);
        }
        text_free(&id);
    }
}

static bool is_refused(const char *id, size_t size) {
    planet_recipe recipe = {0};
    problem why;
    bool read = id_read(id, size, &recipe, &(recipe_reader){.why = &why});
    recipe_release(&recipe);
    return !read && strcmp(why.parameter, "id") == 0;
}

TEST(a_cut_or_mistyped_id_is_refused) {
    const planet_recipe recipe = random_recipe(5);
    text id = {0};
    id_write(&recipe, &id);
    for (size_t at = 0; at < id.size; at++) {
        REQUIRE(is_refused(id.data, at), "cut at %zu", at);
        id.data[at] ^= 1;
        REQUIRE(is_refused(id.data, id.size), "changed at %zu", at);
        id.data[at] ^= 1;
    }
    text_free(&id);
}
