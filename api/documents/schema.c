#include "api/documents/schema.h"

#include <math.h>
#include <string.h>

#include "api/base/embed.h"
#include "api/base/json.h"
#include "api/documents/defaults.h"
#include "api/request/fields.h"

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

void schema_write_description(const char *key, const char *help, int since,
                              const newer_word *newer_words, text *out) {
    text prose = {0};
    text_add(&prose, help);
    if (since > 1) {
        text_printf(&prose, " Needs edition %d.", since);
        json_number(out, "x-edition", since);
    }
    if (newer_words) {
        json_open(out, "x-keyword-editions", '{');
        for (const newer_word *each = newer_words; each->word; each++) {
            text_printf(&prose, " %s needs edition %d.", each->word, each->since);
            json_number(out, each->word, each->since);
        }
        json_close(out, '}');
    }
    out->failed |= prose.failed;
    json_string(out, key, prose.failed ? "" : prose.data);
    text_free(&prose);
}

static void write_words(const char *const *words, text *out) {
    json_string(out, "type", "string");
    json_open(out, "enum", '[');
    for (; *words; words++)
        json_string(out, NULL, *words);
    json_close(out, ']');
}

static void write_fields(text *out) {
    text_add(out, "\"type\":\"array\",\"items\":{\"type\":\"string\",\"enum\":[");
    for (const sample_field *each = sample_fields; each->name; each++)
        json_string(out, NULL, each->name);
    text_add(out, "]}");
}

static void write_other(const char *name, const char *default_key, text *out) {
    static const char *const shapes[][3] = {
        {"layers", "Layer", "list"},     {"strokes", "AnyStroke", "list"},
        {"palette", "Palette", NULL},    {"points", "Points", NULL},
        {"rays", "Ray", "list"},         {"camera", "Vector", NULL},
        {"mask", "Mask", NULL},          {"image", "Image", NULL},
        {"sketch", "Image", NULL},       {"faces", "Faces", NULL},
        {"land", "Ramp", NULL},          {"sea", "Ramp", NULL},
        {"biomes", "BiomeColors", NULL}, {"atmosphere", "UserColor", NULL},
        {"clouds", "UserColor", NULL},   {"path", "Path", NULL}};
    if (strcmp(name, "fields") == 0)
        write_fields(out);
    if (strcmp(name, "since") == 0)
        json_string(out, "type", "string");
    if (strcmp(name, "seed") == 0)
        text_printf(out, "\"type\":[\"string\",\"integer\"],\"maxLength\":%d,\"%s\":\"0\"",
                    PLANET_SEED_MAX, default_key);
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
    /* Generators take an object's member that has a default to be always there. */
    const char *default_key = strcmp(key, "schema") == 0 ? "default" : "x-default";
    json_open(out, key, '{');
    if (!value_is_scalar(spec)) {
        write_other(spec->name, default_key, out);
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
    if (value_is_scalar(spec) && value_is_allowed(spec, initial))
        (spec->words ? json_string : json_raw)(out, default_key, value_spell(spec, initial).text);
    schema_write_description("description", spec->help, spec->since, spec->newer_words, out);
    json_close(out, '}');
}

void schema_write_param(param_id id, const char *key, text *out) {
    write_value(&params[id].spec, key,
                id < PARAM_RECIPE_END && id != PARAM_PRESET ? NAN : params[id].spec.initial, out);
}

/* NaN unless every edition that has the member, and every one of these kinds, agrees on it. */
static double shared_default(const record_type *type, const member *each, unsigned kinds) {
    const value_spec *first = &type->members[0].spec;
    double shared = NAN;
    bool any = false;
    for (unsigned kind = 0; first->words && first->words[kind]; kind++)
        for (int edition = value_since(first, kind);
             (kinds & each->kinds) >> kind & 1 && edition <= PLANET_EDITION_LATEST; edition++) {
            if (edition < each->spec.since)
                continue;
            double value = member_default(type, each, kind, edition);
            if (any && value != shared)
                return NAN;
            shared = value;
            any = true;
        }
    return shared;
}

static void open_record(const char *key, const char *required, text *out) {
    json_open(out, key, '{');
    text_printf(out, "\"type\":\"object\",\"additionalProperties\":false,\"required\":[%s]",
                required);
}

/* Writes the members from `first` on that any of these kinds has, and closes the record. */
static void close_record(const record_type *type, size_t first, unsigned kinds, text *out) {
    for (const member *each = type->members + first; each < type->members + type->count; each++)
        if (each->kinds & kinds)
            write_value(&each->spec, each->spec.name, shared_default(type, each, kinds), out);
    text_add(out, "}}");
}

/* One shape for each value of the first member. */
static void write_kinds(const char *key, const record_type *type, const char *required, text *out) {
    const value_spec *first = &type->members[0].spec;
    json_open(out, key, '{');
    json_open(out, "oneOf", '[');
    for (unsigned kind = 0; first->words[kind]; kind++) {
        open_record(NULL, required, out);
        if (value_since(first, kind) > 1)
            schema_write_description("description", "A newer kind.", value_since(first, kind), NULL,
                                     out);
        text_printf(out, ",\"properties\":{\"%s\":{\"const\":\"%s\"}", first->name,
                    first->words[kind]);
        close_record(type, 1, 1U << kind, out);
    }
    text_add(out, "]}");
}

/* The brushes that are placed share one shape, and those that follow a path another. */
static void write_strokes(text *out) {
    const char *placed[PLANET_BRUSH_ROAD + 1] = {0};
    memcpy(placed, brush_names, PLANET_BRUSH_ROAD * sizeof *placed);
    value_spec brush = stroke_record.members[0].spec;
    brush.words = placed;
    open_record("Stroke", "\"lat\",\"lon\"", out);
    json_open(out, "properties", '{');
    write_value(&brush, brush.name, 0, out);
    close_record(&stroke_record, 1, ~STROKE_WAYS, out);
    brush.words = brush_names + PLANET_BRUSH_ROAD;
    open_record("Way", "\"brush\",\"path\"", out);
    schema_write_description("description", "A road or a canal.", 2, NULL, out);
    json_open(out, "properties", '{');
    write_value(&brush, brush.name, NAN, out);
    close_record(&stroke_record, 1, STROKE_WAYS, out);
    text_add(out, ",\"AnyStroke\":{\"oneOf\":[");
    schema_write_reference(NULL, "Stroke", out);
    schema_write_reference(NULL, "Way", out);
    text_add(out, "]}");
}

static void write_records(text *out) {
    write_strokes(out);
    write_kinds("Layer", &layer_record, "\"type\"", out);
    write_kinds("Mask", &mask_record, "\"by\"", out);
    text_add(out, ",\"Palette\":{\"oneOf\":[");
    schema_write_reference(NULL, "Ramp", out);
    open_record(NULL, "", out);
    json_open(out, "properties", '{');
    close_record(&palette_record, 0, EVERY_KIND, out);
    text_add(out, "]}");
}

void schema_write_components(text *out) {
    json_key(out, "schemas");
    text_add_bytes(out, fixed_schemas, (size_t)(strrchr(fixed_schemas, '}') - fixed_schemas));
    text_add(out, ",\"Biome\":{\"type\":\"string\",\"enum\":[");
    for (size_t i = 0; i < PLANET_BIOME_COUNT; i++)
        json_string(out, NULL, planet_biomes[i].name);
    text_add(out, "]},\"Recipe\":{\"type\":\"object\",\"description\":\"What is left out comes "
                  "from the preset: see /v2/presets.\",\"properties\":{");
    for (param_id id = 0; id < PARAM_RECIPE_END; id++)
        schema_write_param(id, params[id].spec.name, out);
    text_add(out, "}}");
    write_records(out);
    json_close(out, '}');
}
