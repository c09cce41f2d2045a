#include "api/documents/schema.h"

#include <math.h>
#include <string.h>

#include "api/base/embed.h"
#include "api/base/json.h"
#include "api/recipe/layer_members.h"

/* The shapes that no table describes. */
EMBED(fixed_schemas, "api/documents/schemas.json");

static void write_pointer(const char *name, text *out) {
    json_key(out, "$ref");
    text_printf(out, "\"#/components/schemas/%s\"", name);
}

void schema_write_reference(const char *key, const char *name, text *out) {
    json_open(out, key, '{');
    write_pointer(name, out);
    json_close(out, '}');
}

static void write_words(const char *const *words, text *out) {
    json_string(out, "type", "string");
    json_open(out, "enum", '[');
    for (; *words; words++)
        json_string(out, NULL, *words);
    json_close(out, ']');
}

static void write_other(const char *name, text *out) {
    static const char *const shapes[][3] = {
        {"layers", "Layer", "list"}, {"strokes", "Stroke", "list"}, {"palette", "Palette", NULL},
        {"points", "Points", NULL},  {"camera", "Vector", NULL},    {"mask", "Mask", NULL},
        {"image", "Image", NULL},    {"faces", "Faces", NULL}};
    if (strcmp(name, "seed") == 0)
        text_printf(out, "\"type\":\"string\",\"maxLength\":%d,\"default\":\"0\"", PLANET_SEED_MAX);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (strcmp(name, shapes[i][0]) != 0)
            continue;
        if (shapes[i][2]) {
            json_string(out, "type", "array");
            schema_write_reference("items", shapes[i][1], out);
        } else {
            write_pointer(shapes[i][1], out);
        }
    }
}

/* `initial` is NaN where there is no one default. */
static void write_value(const value_spec *spec, const char *key, double initial, text *out) {
    json_open(out, key, '{');
    if (!value_is_scalar(spec)) {
        write_other(spec->name, out);
    } else if (spec->kind == VALUE_KEYWORD) {
        write_words(spec->words, out);
    } else if (spec->kind == VALUE_SET) {
        text_add(out, "\"type\":\"string\",\"pattern\":\"^((");
        for (const char *const *word = spec->words; *word; word++)
            text_printf(out, "%s%s", *word, word[1] ? "|" : "),?)*$\"");
    } else {
        json_string(out, "type",
                    spec->kind == VALUE_SWITCH  ? "boolean"
                    : spec->kind == VALUE_WHOLE ? "integer"
                                                : "number");
    }
    if (spec->kind == VALUE_REAL || spec->kind == VALUE_WHOLE) {
        json_number(out, "minimum", spec->min);
        json_number(out, "maximum", spec->max);
    }
    if (value_is_scalar(spec) && !isnan(initial))
        (spec->words ? json_string : json_raw)(out, "default", value_spell(spec, initial).text);
    json_string(out, "description", spec->help);
    json_close(out, '}');
}

void schema_write_param(param_id id, const char *key, text *out) {
    write_value(&params[id].spec, key,
                id < PARAM_RECIPE_END && id != PARAM_PRESET ? NAN : params[id].spec.initial, out);
}

static void write_record(const char *key, const record_type *type, unsigned kind,
                         const void *defaults, const char *required, text *out) {
    json_open(out, key, '{');
    text_printf(
        out,
        "\"type\":\"object\",\"additionalProperties\":false,\"required\":[%s],\"properties\":{",
        required);
    for (const member *each = type->members; each < type->members + type->count; each++) {
        const value_spec *spec = &each->spec;
        if (defaults && each == type->members)
            text_printf(out, "\"%s\":{\"const\":\"%s\"}", spec->name, spec->words[kind]);
        else if (each->kinds >> kind & 1)
            write_value(
                spec, spec->name,
                defaults && value_is_scalar(spec) ? value_get(spec, defaults) : spec->initial, out);
    }
    text_add(out, "}}");
}

static void write_layers(text *out) {
    text_add(out, ",\"Layer\":{\"oneOf\":[");
    for (planet_layer_type type = 0; type < PLANET_LAYER_TYPE_COUNT; type++) {
        const planet_layer defaults = planet_layer_default(type);
        write_record(NULL, &layer_record, type, &defaults, "\"type\"", out);
    }
    text_add(out, "]},\"Mask\":{\"oneOf\":[");
    for (planet_mask_source by = 0; by < PLANET_MASK_COUNT; by++) {
        const planet_mask defaults = mask_default(by);
        write_record(NULL, &mask_record, by, &defaults, "\"by\"", out);
    }
    text_add(out, "]}");
}

void schema_write_components(text *out) {
    json_key(out, "schemas");
    text_add_bytes(out, fixed_schemas, (size_t)(strrchr(fixed_schemas, '}') - fixed_schemas));
    text_add(out, ",\"Biome\":{\"type\":\"string\",\"enum\":[");
    for (size_t i = 0; i < PLANET_BIOME_COUNT; i++)
        json_string(out, NULL, planet_biomes[i].name);
    text_add(out, "]},\"Recipe\":{\"type\":\"object\",\"description\":\"What is left out comes "
                  "from the preset: see /v1/presets.\",\"properties\":{");
    for (param_id id = 0; id < PARAM_RECIPE_END; id++)
        schema_write_param(id, params[id].spec.name, out);
    text_add(out, "}}");
    write_record("Stroke", &stroke_record, 0, NULL, "\"lat\",\"lon\"", out);
    write_layers(out);
    json_close(out, '}');
}
