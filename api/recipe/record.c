#include "api/recipe/record.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/base/number.h"

static bool is_scalar_of(const member *each, unsigned kind) {
    return each->spec.kind != VALUE_OTHER && each->kinds >> kind & 1;
}

static double rounded(const member *each, double value) {
    return each->decimals
               ? round(value * power_of_ten(each->decimals)) / power_of_ten(each->decimals) + 0.0
               : value;
}

bool record_read(const record_type *type, unsigned kind, const cJSON *object, const char *path,
                 void *out, const cJSON *found[MEMBERS_MAX], problem *why) {
    const char *names[MEMBERS_MAX + 1] = {0};
    for (size_t i = 0; i < type->count; i++)
        names[i] = type->members[i].kinds >> kind & 1 ? type->members[i].spec.name : "";
    if (!read_members(object, path, names, found, why))
        return false;
    for (size_t i = 0; i < type->count; i++) {
        const member *each = &type->members[i];
        double value;
        if (!found[i] || each->spec.kind == VALUE_OTHER)
            continue;
        if (!value_parse(&each->spec, path_member(path, each->spec.name).text,
                         raw_from_json(found[i]), &value, why)) {
            size_t used = strlen(why->detail);
            snprintf(why->detail + used, sizeof why->detail - used, " (%s)", each->spec.help);
            return false;
        }
        value_set(&each->spec, out, rounded(each, value));
    }
    return true;
}

void record_write(const record_type *type, unsigned kind, const void *record, text *out) {
    for (const member *each = type->members; each < type->members + type->count; each++)
        if (is_scalar_of(each, kind) && !isnan(value_get(&each->spec, record)))
            value_write_json(&each->spec, value_get(&each->spec, record), out);
}

void record_pack(const record_type *type, unsigned kind, const void *record, const void *defaults,
                 text *out) {
    uint64_t changed = 0;
    for (size_t i = 0; i < type->count; i++) {
        const value_spec *spec = &type->members[i].spec;
        if (is_scalar_of(&type->members[i], kind) && !isnan(value_get(spec, record)) &&
            value_get(spec, record) != value_get(spec, defaults))
            changed |= (uint64_t)1 << i;
    }
    pack_whole(out, changed);
    for (size_t i = 0; i < type->count; i++)
        if (changed >> i & 1)
            pack_number(out, value_get(&type->members[i].spec, record));
}

bool record_unpack(const record_type *type, unsigned kind, unpacker *from, void *out) {
    uint64_t changed = unpack_whole(from);
    for (size_t i = 0; i < type->count; i++) {
        const member *each = &type->members[i];
        if (!(changed >> i & 1))
            continue;
        double value = unpack_number(from);
        if (!is_scalar_of(each, kind) || !value_is_allowed(&each->spec, value))
            return false;
        value_set(&each->spec, out, rounded(each, value));
    }
    return !from->failed;
}
