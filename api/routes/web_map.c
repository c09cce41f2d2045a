/* xyz/LAYER.json, which is TileJSON, and style.json for MapLibre. */
#include <math.h>

#include "api/base/json.h"
#include "api/routes/atlas.h"
#include "api/routes/map_source.h"
#include "api/routes/xyz.h"

/* MapLibre's globe has this radius, whatever the planet's. */
#define MAPLIBRE_RADIUS 6371008.8

#define MERCATOR_BOUNDS "[-180,-85.0511287798066,180,85.0511287798066]"

bool web_map_resolve(request *self, problem *why) {
    return site_check(&self->site, why) && (is_terrarium(self) || map_resolve_layer(self, why)) &&
           request_check_id(self, why);
}

request_cost web_map_cost(const request *self) {
    (void)self;
    return (request_cost){.samples = 100, .bytes = 1e5};
}

/* Where a pixel on the equator is as fine as the finest detail. */
static int last_zoom(int width) {
    const double finest_radians = 0x1p-24;
    int zoom = 0;
    while (zoom < PLANET_ZOOM_MAX && ldexp(2 * M_PI / width, -zoom) > finest_radians)
        zoom++;
    return zoom;
}

static void add_option(const request *asked, param_id id, text *query) {
    const value_spec *spec = &params[id].spec;
    if (!option_is_default(asked, id))
        text_printf(query, "%c%s=%s", query->size ? '&' : '?', spec->name,
                    value_spell(spec, value_get(spec, &asked->options)).text);
}

/* The request's options, as its tiles take them. */
static void write_query(const request *asked, text *query) {
    for (const param_id *id = asked->route->options; *id != PARAM_COUNT; id++) {
        bool unfelt = *id == PARAM_WATER && !map_shows_water(asked->options.layer);
        if (params[*id].spec.offset != params[PARAM_LAYER].spec.offset && *id != PARAM_LABELS &&
            !unfelt)
            add_option(asked, *id, query);
    }
}

static void write_planet_url(const request *asked, text *url) {
    site_write(&asked->site, url);
    text_printf(url, "/v%d/p/", asked->recipe.edition);
    request_write_id(asked, url);
}

/* The members that TileJSON and a style's source share. Takes over the query. */
static void write_tiles(const request *asked, const char *layer, text *query, text *out) {
    text url = {0};
    write_planet_url(asked, &url);
    text_printf(&url, "/xyz/%s/{z}/{x}/{y}.png", layer);
    text_add_text(&url, query);
    json_open(out, "tiles", '[');
    json_string(out, NULL, url.failed ? "" : url.data);
    json_close(out, ']');
    json_number(out, "minzoom", 0);
    json_number(out, "maxzoom", last_zoom(asked->options.width));
    json_number(out, "tileSize", asked->options.width);
    out->failed |= url.failed;
    text_free(&url);
    text_free(query);
}

static const char *layer_name(const request *asked) {
    return params[PARAM_LAYER].spec.words[asked->options.layer];
}

planet_status tilejson_render(const render_context *context, body *out) {
    const request *asked = context->request;
    const char *layer = is_terrarium(asked) ? "terrarium" : layer_name(asked);
    text json = {0}, query = {0};
    json_open(&json, NULL, '{');
    json_string(&json, "tilejson", "3.0.0");
    json_string(&json, "name", layer);
    json_string(&json, "scheme", "xyz");
    json_raw(&json, "bounds", MERCATOR_BOUNDS);
    write_query(asked, &query);
    write_tiles(asked, layer, &query, &json);
    if (is_terrarium(asked)) {
        json_string(&json, "encoding", "terrarium");
        json_number(&json, "height_scale", terrarium_scale(context->field));
    } else if (map_is_of_heights(asked->options.layer)) {
        const map_source source = map_source_of(context);
        const height_span span = map_source_span(&source);
        json_numbers(&json, "height_range", (double[]){span.low, span.high}, 2, JSON_EXACT);
    }
    text_add(&json, "}\n");
    body_adopt_text(out, &json);
    return PLANET_OK;
}

static bool has_labels(const request *asked) {
    return asked->options.labels && planet_recipe_has_atlas(&asked->recipe);
}

static void write_sources(const request *asked, text *out) {
    text query = {0};
    json_open(out, "sources", '{');
    json_open(out, "map", '{');
    json_string(out, "type", "raster");
    write_query(asked, &query);
    write_tiles(asked, layer_name(asked), &query, out);
    json_close(out, '}');
    json_open(out, "terrain", '{');
    json_string(out, "type", "raster-dem");
    json_string(out, "encoding", "terrarium");
    if (!map_shows_water(asked->options.layer) || asked->options.water == PLANET_WATER_FLAT)
        text_add(&query, "?water=flat");
    add_option(asked, PARAM_XYZ_WIDTH, &query);
    add_option(asked, PARAM_SPACING, &query);
    write_tiles(asked, "terrarium", &query, out);
    json_close(out, '}');
    if (has_labels(asked)) {
        text url = {0};
        write_planet_url(asked, &url);
        write_label_sources(&url, out);
        text_free(&url);
    }
    json_close(out, '}');
}

static void write_sky(const planet_info *info, text *out) {
    const uint8_t *air = info->atmosphere_color;
    json_open(out, "sky", '{');
    if (info->has_air)
        text_printf(
            out,
            "\"sky-color\":\"#%02x%02x%02x\",\"horizon-color\":\"#ffffff\","
            "\"atmosphere-blend\":[\"interpolate\",[\"linear\"],[\"zoom\"],0,0.4,5,0.4,7,0]",
            air[0], air[1], air[2]);
    else
        text_add(out, "\"sky-color\":\"#000000\",\"horizon-color\":\"#000000\","
                      "\"fog-ground-blend\":1,\"atmosphere-blend\":0");
    json_close(out, '}');
}

planet_status style_render(const render_context *context, body *out) {
    const planet_info info = planet_field_info(context->field);
    text json = {0};
    text_add(&json, "{\"version\":8,\"name\":\"planetd\",\"center\":[0,15],\"zoom\":1.5,"
                    "\"projection\":{\"type\":\"globe\"}");
    write_sources(context->request, &json);
    json_open(&json, "terrain", '{');
    json_string(&json, "source", "terrain");
    json_rounded(&json, "exaggeration",
                 MAPLIBRE_RADIUS / info.radius / terrarium_scale(context->field), 5);
    json_close(&json, '}');
    write_sky(&info, &json);
    text_add(&json, ",\"layers\":[{\"id\":\"map\",\"type\":\"raster\",\"source\":\"map\"}");
    if (has_labels(context->request))
        write_label_layers(&json);
    text_add(&json, "]}\n");
    body_adopt_text(out, &json);
    return PLANET_OK;
}
