#include "tests/soak/draw.h"

#include <string.h>

#include "api/base/json.h"
#include "api/recipe/id.h"
#include "api/recipe/layer_members.h"
#include "core/foundations/base/random.h"

static bool chance(uint64_t *random, double share) {
    return random_between(random, 0, 1) < share;
}

/* Evenly over the powers of ten. */
static double spread(uint64_t *random, double low, double high) {
    return exp(random_between(random, log(low), log(high)));
}

static size_t word_count(const char *const *words) {
    size_t count = 1;
    while (words[count])
        count++;
    return count;
}

static double draw_value(const value_spec *spec, uint64_t *random) {
    if (spec->kind == VALUE_SWITCH)
        return chance(random, 0.7);
    if (spec->words)
        return (double)(random_next(random) % word_count(spec->words));
    bool wide = spec->min >= 0 && spec->max > 100;
    double value =
        wide ? spread(random, fmax(spec->min, spec->kind == VALUE_WHOLE ? 1 : 0.01), spec->max)
             : random_between(random, spec->min, spec->max);
    return spec->kind == VALUE_WHOLE ? round(value) : value;
}

static void add_value(const value_spec *spec, uint64_t *random, text *json) {
    json_string(json, spec->name, value_spell(spec, draw_value(spec, random)).text);
}

/* As many alike as there may be: the dearest stacks are those. */
static void add_layers(int edition, uint64_t *random, text *json) {
    const value_spec *type = &layer_record.members[0].spec;
    int kind = (int)draw_value(type, random);
    text layer = {0};
    json_open(&layer, NULL, '{');
    json_string(&layer, "type", type->words[kind]);
    for (const member *each = layer_record.members + 1;
         each < layer_record.members + layer_record.count; each++)
        if (each->kinds >> kind & 1 && value_is_scalar(&each->spec) &&
            each->spec.since <= edition && chance(random, 0.4))
            add_value(&each->spec, random, &layer);
    json_close(&layer, '}');
    json_open(json, "layers", '[');
    for (int left = (int)spread(random, 1, PLANET_LAYERS_MAX); left > 0; left--)
        json_raw(json, NULL, layer.data);
    json_close(json, ']');
    text_free(&layer);
}

static void add_place(const char *format, double degrees, uint64_t *random, text *json) {
    double lat = random_between(random, -degrees, degrees),
           lon = random_between(random, -2 * degrees, 2 * degrees);
    text_add(json, strchr("[,", json->data[json->size - 1]) ? "" : ",");
    text_printf(json, *format == '[' ? "[%g,%g]" : "{\"lat\":%g,\"lon\":%g", lat, lon);
}

/* They crowd round latitude and longitude 0, where the requests look. */
static void add_strokes(int edition, uint64_t *random, text *json) {
    static const char *const brushes[] = {"mountain", "crater", "flatten",
                                          "canyon",   "road",   "canal"};
    size_t brush = random_next(random) % (edition > 1 ? 6 : 4);
    double area = spread(random, 0.1, 80), size = spread(random, 0.01, 20);
    json_open(json, "strokes", '[');
    for (int left = (int)spread(random, 1, PLANET_STROKES_MAX); left > 0; left--) {
        if (brush < 4) {
            add_place("{", area, random, json);
        } else {
            json_open(json, NULL, '{');
            json_open(json, "path", '[');
            add_place("[", area, random, json);
            add_place("[", area, random, json);
            json_close(json, ']');
        }
        json_string(json, "brush", brushes[brush]);
        json_number(json, "size", brush < 4 ? size : size / 10);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void add_recipe(int edition, double radius, uint64_t *random, text *json) {
    static const param_id dear[] = {PARAM_PRESET,    PARAM_NOISE, PARAM_OCTAVES, PARAM_LACUNARITY,
                                    PARAM_FREQUENCY, PARAM_WARP,  PARAM_PLATES,  PARAM_RIVERS};
    json_number(json, "radius", radius);
    for (size_t i = 0; i < COUNT_OF(dear); i++)
        if (chance(random, dear[i] == PARAM_PRESET ? 0.6 : 0.2))
            add_value(&params[dear[i]].spec, random, json);
    if (chance(random, 0.3))
        add_layers(edition, random, json);
    if (chance(random, 0.3))
        add_strokes(edition, random, json);
}

static void add_list(param_id id, int edition, double radius, uint64_t *random, text *json) {
    if (id == PARAM_SINCE) {
        planet_recipe other = planet_edition_recipe(edition, PLANET_PRESET_EARTH);
        other.radius = radius;
        text name = {0};
        id_write(&other, &name);
        json_string(json, "since", name.data);
        text_free(&name);
    }
    if (id != PARAM_POINTS && id != PARAM_RAYS)
        return;
    double area = spread(random, 0.01, 89);
    json_open(json, params[id].spec.name, '[');
    for (int left = (int)spread(random, 1, id == PARAM_RAYS ? 5000 : 100000); left > 0; left--) {
        const vec3 way = random_direction(random);
        if (id == PARAM_POINTS) {
            add_place("[", area, random, json);
            continue;
        }
        json_open(json, NULL, '{');
        text_printf(json, "\"origin\":[0,0,%.9g],\"direction\":[%g,%g,%g]}", 1.001 * radius, way.x,
                    way.y, way.z / area);
    }
    json_close(json, ']');
}

static void write_path(const route *resource, uint64_t *random, text *target) {
    int level = (int)(random_next(random) % 19);
    for (const char *at = resource->pattern; *at; at++) {
        if (*at != '{') {
            text_add_byte(target, (uint8_t)*at);
            continue;
        }
        char name[16] = "";
        memcpy(name, at + 1, strcspn(at + 1, "}"));
        at = strchr(at, '}');
        const value_spec *spec = &params[route_param_named(resource, name)].spec;
        if (spec->words)
            text_add(target, value_spell(spec, draw_value(spec, random)).text);
        else
            text_printf(target, "%d", strchr("xy", *name) ? (1 << level) / 2 : level);
    }
}

void draw_request(const route *resource, uint64_t *random, text *target, text *json) {
    int edition = chance(random, 0.7) ? PLANET_EDITION_LATEST : 1;
    double radius = chance(random, 0.8) ? 6371000 : spread(random, 1, 1e8);
    text_printf(target, "/v%d/", edition);
    write_path(resource, random, target);
    json_open(json, NULL, '{');
    json_whole(json, "seed", random_next(random) % 1000);
    if (!resource->fieldless)
        add_recipe(edition, radius, random, json);
    bool has_window = route_takes(resource, PARAM_WINDOW_SIZE) && chance(random, 0.5);
    if (has_window)
        text_printf(json, ",\"lat\":0,\"lon\":0,\"size\":%g", radius * spread(random, 1e-5, 0.5));
    for (const param_id *id = resource->options; *id != PARAM_COUNT; id++) {
        const value_spec *spec = &params[*id].spec;
        if (!value_is_scalar(spec))
            add_list(*id, edition, radius, random, json);
        else if (*id == PARAM_SPACING && chance(random, 0.3))
            json_number(json, "spacing", 0);
        else if (*id != PARAM_SPACING && !route_has_in_path(resource, *id) && chance(random, 0.4))
            add_value(spec, random, json);
    }
    json_close(json, '}');
}
