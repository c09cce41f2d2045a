/* presets */
#include "api/base/json.h"
#include "api/recipe/parts.h"
#include "api/routes/table.h"

request_cost presets_cost(const request *self) {
    (void)self;
    return (request_cost){.samples = 2000, .bytes = 2e5};
}

static void write_presets(int edition, text *out) {
    text_add(out, "{\"presets\":[");
    for (planet_preset preset = 0; preset < PLANET_PRESET_COUNT; preset++) {
        if (value_since(&params[PARAM_PRESET].spec, preset) > edition)
            continue;
        const planet_recipe recipe = planet_edition_recipe(edition, preset);
        size_t count;
        const planet_layer *layers = planet_edition_preset_layers(edition, preset, &count);
        json_open(out, NULL, '{');
        json_string(out, "name", planet_preset_names[preset]);
        json_string(out, "description", planet_edition_preset_description(edition, preset));
        recipe_write(&recipe, "recipe", out);
        layers_write(layers, count, edition, out);
        json_close(out, '}');
    }
    text_add(out, "]}\n");
}

planet_status presets_render(const render_context *context, body *out) {
    text json = {0};
    write_presets(context->request->recipe.edition, &json);
    body_adopt_text(out, &json);
    return PLANET_OK;
}
