#include "api/recipe/record.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/base/number.h"
#include "api/base/words.h"

static bool is_scalar_of(const member *each, unsigned kind) {
    return value_is_scalar(&each->spec) && each->kinds >> kind & 1;
}

static double rounded(const member *each, double value) {
    return each->decimals
               ? round(value * power_of_ten(each->decimals)) / power_of_ten(each->decimals) + 0.0
               : value;
}

/* The label is only worth spelling once something is wrong. */
static bool parse_member(const value_spec *spec, const char *path, const cJSON *json, double *out,
                         problem *why) {
    return value_parse(spec, "", raw_from_json(json), out, why) ||
           value_parse(spec, path_member(path, spec->name).text, raw_from_json(json), out, why);
}

bool record_read_kind(const record_type *type, const cJSON *object, const char *path, bool required,
                      recipe_reader *reader, unsigned *kind) {
    const value_spec *spec = &type->members[0].spec;
    if (!cJSON_IsObject(object))
        return refuse_at_path(reader->why, path, "must be a JSON object.");
    const cJSON *given = object->child;
    while (given && (!word_matches(given->string, strlen(given->string), spec->name) ||
                     raw_is_blank(raw_from_json(given))))
        given = given->next;
    if (!given)
        return !required || refuse_at_path(reader->why, path_member(path, spec->name).text,
                                           "is missing. It must be %s.", value_describe(spec).text);
    double value;
    if (!parse_member(spec, path, given, &value, reader->why))
        return false;
    *kind = (unsigned)value;
    return reader_admits(reader, path, spec, value);
}

bool record_read(const record_type *type, unsigned kind, const cJSON *object, const char *path,
                 recipe_reader *reader, void *out, record_given *given) {
    problem *why = reader->why;
    const char *names[MEMBERS_MAX + 1];
    for (size_t i = 0; i < type->count; i++)
        names[i] = type->members[i].kinds >> kind & 1 ? type->members[i].spec.name : "";
    names[type->count] = NULL;
    if (!read_members(object, path, names, given->json, why))
        return false;
    for (size_t i = 0; i < type->count; i++) {
        const member *each = &type->members[i];
        double value;
        given->has[i] = given->json[i];
        if (!given->has[i] || !value_is_scalar(&each->spec))
            continue;
        if (!parse_member(&each->spec, path, given->json[i], &value, why)) {
            size_t used = strlen(why->detail);
            snprintf(why->detail + used, sizeof why->detail - used, " (%s)", each->spec.help);
            return false;
        }
        value_set(&each->spec, out, rounded(each, value));
    }
    return record_check_edition(type, out, given, path, reader);
}

bool record_check_edition(const record_type *type, const void *record, const record_given *given,
                          const char *path, recipe_reader *reader) {
    for (size_t i = 0; i < type->count; i++) {
        const value_spec *spec = &type->members[i].spec;
        if (given->has[i] && (spec->since || spec->newer_words) &&
            !reader_admits(reader, path, spec, spec->words ? value_get(spec, record) : NAN))
            return false;
    }
    return true;
}

void record_write(const record_type *type, unsigned kind, const void *record, int edition,
                  text *out) {
    for (const member *each = type->members; each < type->members + type->count; each++)
        if (is_scalar_of(each, kind) && each->spec.since <= edition &&
            !isnan(value_get(&each->spec, record)))
            value_write_json(&each->spec, value_get(&each->spec, record), out);
}

/* The bits are laid out as by pack_whole, but there may be any number of them. */
enum { BITS = 7, MORE = 0x80 };

void record_pack(const record_type *type, unsigned kind, const void *record, const void *defaults,
                 text *out) {
    uint8_t changed[MEMBERS_MAX / BITS + 1] = {0};
    double values[MEMBERS_MAX];
    size_t count = 0, last = 0;
    for (size_t i = 0; i < type->count; i++) {
        const value_spec *spec = &type->members[i].spec;
        double value = is_scalar_of(&type->members[i], kind) ? value_get(spec, record) : NAN;
        if (!isnan(value) && value != value_get(spec, defaults)) {
            values[count++] = value;
            last = i / BITS;
            changed[last] |= (uint8_t)(1U << i % BITS);
        }
    }
    for (size_t byte = 0; byte < last; byte++)
        changed[byte] |= MORE;
    text_add_bytes(out, changed, last + 1);
    for (size_t i = 0; i < count; i++)
        pack_number(out, values[i]);
}

static bool unpack_changed(unpacker *from, size_t count, bool *changed) {
    memset(changed, 0, count * sizeof *changed);
    uint8_t byte = MORE;
    for (size_t first = 0; byte & MORE; first += BITS) {
        unpack_bytes(from, &byte, 1);
        for (unsigned bits = byte & (MORE - 1U); bits; bits &= bits - 1) {
            size_t place = first + (size_t)__builtin_ctz(bits);
            if (place >= count)
                return false;
            changed[place] = true;
        }
    }
    return true;
}

bool record_unpack(const record_type *type, unsigned kind, unpacker *from, void *out,
                   record_given *given) {
    if (!unpack_changed(from, type->count, given->has))
        return false;
    for (size_t i = 0; i < type->count; i++) {
        const member *each = &type->members[i];
        if (!given->has[i])
            continue;
        double value = unpack_number(from);
        if (!is_scalar_of(each, kind) || !value_is_allowed(&each->spec, value))
            return false;
        value_set(&each->spec, out, rounded(each, value));
    }
    return !from->failed;
}

double record_peek_kind(unpacker from) {
    bool changed[MEMBERS_MAX];
    return unpack_changed(&from, MEMBERS_MAX, changed) && changed[0] ? unpack_number(&from) : 0;
}
