#include "api/recipe/parts.h"

#include <math.h>
#include <string.h>

#include "api/base/json.h"
#include "api/base/words.h"

static const struct {
    param_id id;
    const recipe_part *part;
} parts[] = {{PARAM_LAYERS, &layers_part},
             {PARAM_STROKES, &strokes_part},
             {PARAM_PALETTE, &palette_part},
             {PARAM_SKETCH, &sketch_part}};

const recipe_part *recipe_part_for(uint64_t id) {
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].id == id)
            return parts[i].part;
    return NULL;
}

const recipe_part *recipe_part_named(const char *name) {
    size_t size = strlen(name);
    char initial = word_initial(name, size);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (*params[parts[i].id].spec.name == initial &&
            word_matches(name, size, params[parts[i].id].spec.name))
            return parts[i].part;
    return NULL;
}

void recipe_release(planet_recipe *recipe) {
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i].part->release(recipe);
}

double recipe_get(const planet_recipe *recipe, param_id id) {
    return id == PARAM_AMPLITUDE ? planet_recipe_amplitude(recipe)
                                 : value_get(&params[id].spec, recipe);
}

bool recipe_parts_match(param_id id, const planet_recipe *a, const planet_recipe *b, bool *failed) {
    const recipe_part *part = recipe_part_for(id);
    if (!part->is_present(a) || !part->is_present(b))
        return part->is_present(a) == part->is_present(b);
    text first = {0}, second = {0};
    part->pack(a, IMAGE_DIGEST, &first);
    part->pack(b, IMAGE_DIGEST, &second);
    *failed = first.failed || second.failed;
    bool same =
        !*failed && first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    text_free(&first);
    text_free(&second);
    return same;
}

void recipe_write(const planet_recipe *recipe, const char *key, text *out) {
    json_open(out, key, '{');
    json_string(out, "seed", recipe->seed);
    for (param_id id = 0; id < PARAM_RECIPE_END; id++) {
        const value_spec *spec = &params[id].spec;
        const recipe_part *part = recipe_part_for(id);
        if (part && part->is_present(recipe))
            part->write(recipe, out);
        else if (value_is_scalar(spec) && spec->since <= recipe->edition &&
                 !isnan(recipe_get(recipe, id)))
            value_write_json(spec, recipe_get(recipe, id), out);
    }
    json_close(out, '}');
}
