#include "api/base/json.h"
#include "api/documents/documents.h"
#include "api/recipe/parts.h"

void presets_write(text *out) {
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
