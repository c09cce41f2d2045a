/* presets */
#include "api/base/json.h"
#include "api/recipe/parts.h"
#include "api/routes/table.h"

request_cost presets_cost(const request *self) {
    (void)self;
    return (request_cost){.samples = 2000, .bytes = 2e5};
}

static void write_presets(text *out) {
    text_add(out, "{\"presets\":[");
    for (planet_preset preset = 0; preset < PLANET_PRESET_COUNT; preset++) {
        const planet_recipe recipe = planet_recipe_default(preset);
        size_t count;
        const planet_layer *layers = planet_preset_layers(preset, &count);
        json_open(out, NULL, '{');
        json_string(out, "name", planet_preset_names[preset]);
        json_string(out, "description", planet_preset_description(preset));
        recipe_write(&recipe, out);
        layers_write(layers, count, out);
        json_close(out, '}');
    }
    text_add(out, "]}\n");
}

planet_status presets_render(const render_context *context, body *out) {
    (void)context;
    text json = {0};
    write_presets(&json);
    body_adopt_text(out, &json);
    return PLANET_OK;
}
