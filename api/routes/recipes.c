/* recipes, which gives the id of what has just been saved, and recipe.json. */
#include "api/base/json.h"
#include "api/recipe/images.h"
#include "api/routes/table.h"

request_cost recipe_cost(const request *self) {
    double bytes = 1.4 * (double)recipe_bytes(&self->recipe); /* as JSON */
    return (request_cost){.samples = bytes / 20, .bytes = 3 * bytes + 1e5};
}

planet_status recipe_render(const render_context *context, body *out) {
    text json = {0};
    recipe_write(&context->request->recipe, NULL, &json);
    text_add_byte(&json, '\n');
    body_adopt_text(out, &json);
    return PLANET_OK;
}

request_cost receipt_cost(const request *self) {
    double strokes = (double)self->recipe.stroke_count;
    return (request_cost){.samples = 5 * strokes, .bytes = 100 * strokes + 1e5};
}

planet_status receipt_render(const render_context *context, body *out) {
    stored_recipe stored = {0};
    text json = {.failed = !stored_recipe_write(&stored, &context->request->recipe)};
    text_printf(&json, "{\"id\":\"%s\"}\n", stored.recipe.name.text);
    stored_recipe_release(&stored);
    body_adopt_text(out, &json);
    return PLANET_OK;
}
