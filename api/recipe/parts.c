#include "api/recipe/parts.h"

#include <math.h>
#include <string.h>

#include "api/base/json.h"

const recipe_part *recipe_part_for(uint64_t id) {
    return id == PARAM_LAYERS    ? &layers_part
           : id == PARAM_STROKES ? &strokes_part
           : id == PARAM_PALETTE ? &palette_part
                                 : NULL;
}

void recipe_release(planet_recipe *recipe) {
    layers_part.release(recipe);
    strokes_part.release(recipe);
    palette_part.release(recipe);
}

bool recipe_parts_match(param_id id, const planet_recipe *a, const planet_recipe *b, bool *failed) {
    const recipe_part *part = recipe_part_for(id);
    if (!part->is_present(a) || !part->is_present(b))
        return part->is_present(a) == part->is_present(b);
    text first = {0}, second = {0};
    part->pack(a, &first);
    part->pack(b, &second);
    *failed = first.failed || second.failed;
    bool same =
        !*failed && first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    text_free(&first);
    text_free(&second);
    return same;
}

void recipe_write(const planet_recipe *recipe, text *out) {
    json_open(out, "recipe", '{');
    json_string(out, "seed", recipe->seed);
    for (param_id id = 0; id < PARAM_RECIPE_END; id++) {
        const value_spec *spec = &params[id].spec;
        const recipe_part *part = recipe_part_for(id);
        if (part && part->is_present(recipe))
            part->write(recipe, out);
        else if (spec->kind != VALUE_OTHER && !isnan(value_get(spec, recipe)))
            value_write_json(spec, value_get(spec, recipe), out);
    }
    json_close(out, '}');
}
