/* planet.json */

#include "api/base/json.h"
#include "api/recipe/id.h"
#include "api/routes/atlas.h"

static bool sums_up(const request *self) {
    return self->options.summary && planet_recipe_has_atlas(&self->recipe);
}

request_cost describe_cost(const request *self) {
    const request_cost recipe = recipe_cost(self);
    return (request_cost){.samples = 40000 + recipe.samples + sums_up(self) * SURVEY_SAMPLES,
                          .lone_points = sums_up(self) * 50.0,
                          .bytes = 1e6 + 2 * recipe.bytes + sums_up(self) * SURVEY_BYTES};
}

static void write_biomes(const planet_census *census, text *out) {
    json_open(out, "biomes", '[');
    for (planet_biome biome = 0; biome < PLANET_BIOME_COUNT; biome++) {
        json_open(out, NULL, '{');
        json_whole(out, "id", biome);
        json_string(out, "name", planet_biomes[biome].name);
        json_color(out, "color", planet_biomes[biome].color);
        json_rounded(out, "share", census->biomes[biome], 4);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void write_koppen_legend(text *out) {
    json_open(out, "koppen", '[');
    for (planet_koppen koppen = 0; koppen < PLANET_KOPPEN_COUNT; koppen++) {
        json_open(out, NULL, '{');
        json_whole(out, "id", koppen);
        json_string(out, "name", planet_koppens[koppen].name);
        json_string(out, "description", planet_koppens[koppen].description);
        json_color(out, "color", planet_koppens[koppen].color);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void write_links(const request *asked, const char *id, text *out) {
    static const char *const links[][2] = {{"self", "planet.json"},
                                           {"glb", "planet.glb"},
                                           {"gltf", "planet.gltf"},
                                           {"bin", "planet.bin"},
                                           {"obj", "planet.obj"},
                                           {"stl", "planet.stl"},
                                           {"preview", "preview.png"},
                                           {"color_map", "maps/color.png"},
                                           {"height_map", "maps/height.png"},
                                           {"rivers", "rivers.geojson"},
                                           {"cells", "cells.json"},
                                           {"sites", "sites.json"},
                                           {"tileset", "tileset.json"},
                                           {"patches", "patches.json"},
                                           {"atlas", "atlas.geojson"},
                                           {"starts", "starts.json"}};
    const size_t need_an_atlas = 2, /* the last */
        count = COUNT_OF(links) - (planet_recipe_has_atlas(&asked->recipe) ? 0 : need_an_atlas);
    json_open(out, "links", '{');
    for (size_t i = 0; id && i < count; i++) {
        json_key(out, links[i][0]);
        text_printf(out, "\"%sp/%s/%s\"", asked->has_id ? "../../" : "", id, links[i][1]);
    }
    json_close(out, '}');
}

planet_status describe_render(const render_context *context, body *out) {
    const planet_info info = planet_field_info(context->field);
    planet_census census;
    planet_status status = planet_field_census(context->field, context->runner, &census);
    planet_summary summary;
    if (status == PLANET_OK && sums_up(context->request))
        status = planet_field_summary(context->field, context->runner, &summary);
    text json = {0}, id = {0};
    request_write_id(context->request, &id);
    if (status == PLANET_OK && !id.failed) {
        json_open(&json, NULL, '{');
        if (id.size > ID_MAX)
            json_raw(&json, "id", "null");
        else
            json_string(&json, "id", id.data);
        recipe_write(&context->request->recipe, "recipe", &json);
        json_numbers(&json, "height_range", (double[]){info.height_min, info.height_max}, 2,
                     JSON_EXACT);
        json_rounded(&json, "ocean", census.ocean, 4);
        if (sums_up(context->request))
            write_summary(&summary, &json);
        write_biomes(&census, &json);
        if (planet_field_has_seasons(context->field))
            write_koppen_legend(&json);
        json_open(&json, "atmosphere", '{');
        json_color(&json, "color", info.atmosphere_color);
        json_number(&json, "height", info.atmosphere_height);
        json_number(&json, "cloud_height", info.cloud_height);
        json_color(&json, "cloud_color", info.cloud_color);
        json_raw(&json, "present", info.has_air ? "true" : "false");
        json_close(&json, '}');
        write_links(context->request, id.size > ID_MAX ? NULL : id.data, &json);
        text_add(&json, "}\n");
    }
    json.failed |= id.failed;
    body_adopt_text(out, &json);
    text_free(&id);
    return status;
}
