#include "api/recipe/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "api/base/words.h"

json_path path_member(const char *parent, const char *name) {
    json_path path;
    snprintf(path.text, sizeof path.text, "%.50s.%.40s", parent, name);
    return path;
}

json_path path_element(const char *parent, size_t index) {
    json_path path;
    snprintf(path.text, sizeof path.text, "%.70s[%zu]", parent, index);
    return path;
}

bool reader_admits(recipe_reader *self, const char *parent, const value_spec *spec, double value) {
    self->too_new = value_since(spec, value) > self->edition;
    return !self->too_new ||
           value_check_edition(spec, parent ? path_member(parent, spec->name).text : spec->name,
                               value, self->edition, self->why);
}

bool refuse_at_path(problem *why, const char *path, const char *format, ...) {
    char cause[sizeof why->detail];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    return refuse(why, STATUS_BAD_REQUEST, path, "%s %s", path, cause);
}

static bool refuse_member(const char *path, const char *typed, const char *const *names,
                          problem *why) {
    const char *allowed[MEMBERS_MAX + 1] = {0};
    for (size_t count = 0; *names && count + 1 < COUNT_OF(allowed); names++)
        if (**names)
            allowed[count++] = *names;
    char list[600];
    word_list(allowed, list, sizeof list);
    return refuse_at_path(why, path_member(path, excerpt_of(typed).text).text,
                          "is not known here.%s Use %s.", word_hint(typed, allowed).text, list);
}

bool read_members(const cJSON *object, const char *path, const char *const *names,
                  const cJSON **found, problem *why) {
    for (size_t i = 0; names[i]; i++)
        found[i] = NULL;
    if (!cJSON_IsObject(object))
        return refuse_at_path(why, path, "must be a JSON object.");
    for (const cJSON *member = object->child; member; member = member->next) {
        int known = word_find(member->string, strlen(member->string), names);
        if (known < 0 || !*names[known])
            return refuse_member(path, member->string, names, why);
        if (raw_is_blank(raw_from_json(member)))
            continue;
        if (found[known] && !cJSON_Compare(found[known], member, true))
            return refuse_at_path(why, path_member(path, names[known]).text,
                                  "is given twice. Give it once.");
        found[known] = member;
    }
    return true;
}

bool read_list(const cJSON *list, const char *path, size_t limit, const cJSON **first,
               size_t *count, problem *why) {
    *first = cJSON_IsArray(list) ? list->child : list;
    *count = cJSON_IsArray(list) ? (size_t)cJSON_GetArraySize(list) : 1;
    if (!cJSON_IsArray(list) && !cJSON_IsObject(list))
        return refuse_at_path(why, path, "must be a JSON list.");
    return *count <= limit ||
           refuse(why, STATUS_OVER_LIMIT, path, "%s has %zu entries, and the limit is %zu.", path,
                  *count, limit);
}
