#include "api/params/value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/base/json.h"
#include "api/base/number.h"
#include "api/base/words.h"

raw_value raw_from_json(const cJSON *json) {
    return cJSON_IsString(json) ? (raw_value){.text = json->valuestring}
                                : (raw_value){.json = json};
}

bool raw_is_blank(raw_value raw) {
    return raw.text ? raw.text[strspn(raw.text, " \t\r\n")] == 0
                    : !raw.json || cJSON_IsNull(raw.json);
}

value_rule value_describe(const value_spec *spec) {
    value_rule out = {"true or false"};
    if (spec->kind == VALUE_KEYWORD) {
        word_list(spec->words, out.text, sizeof out.text);
    } else if (spec->kind == VALUE_SET) {
        size_t used = (size_t)snprintf(out.text, sizeof out.text, "a comma-separated list of ");
        word_list(spec->words, out.text + used, sizeof out.text - used);
    } else if (spec->min == spec->max && spec->kind == VALUE_WHOLE) {
        snprintf(out.text, sizeof out.text, "%s", number_exact(spec->min).digits);
    } else if (spec->kind != VALUE_SWITCH) {
        snprintf(out.text, sizeof out.text, "a %snumber from %s to %s",
                 spec->kind == VALUE_WHOLE ? "whole " : "", number_exact(spec->min).digits,
                 number_exact(spec->max).digits);
    }
    return out;
}

static size_t word_count(const char *const *words) {
    size_t count = 0;
    while (words[count])
        count++;
    return count;
}

bool value_is_allowed(const value_spec *spec, double value) {
    double min = 0, max = 1;
    if (spec->kind == VALUE_KEYWORD) {
        max = (double)word_count(spec->words) - 1;
    } else if (spec->kind == VALUE_SET) {
        max = (1U << word_count(spec->words)) - 1;
    } else if (spec->kind != VALUE_SWITCH) {
        min = spec->min;
        max = spec->max;
    }
    return value >= min && value <= max && (spec->kind == VALUE_REAL || value == floor(value));
}

/* Each of these returns NULL, or what is wrong. */

static const char *read_number(const value_spec *spec, raw_value raw, double *out) {
    const char *fault = "is not a number";
    if (raw.text) {
        fault = number_parse(raw.text, out);
    } else if (cJSON_IsNumber(raw.json)) {
        *out = raw.json->valuedouble + 0.0;
        fault = isfinite(*out) ? NULL : "is not a finite number";
    }
    if (fault || value_is_allowed(spec, *out))
        return fault;
    return *out >= spec->min && *out <= spec->max ? "is not a whole number" : "is out of range";
}

static const char *read_switch(const value_spec *spec, raw_value raw, double *out) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int word = raw.text ? word_find(raw.text, strlen(raw.text), words) : -1;
    if (word >= 0 || cJSON_IsBool(raw.json)) {
        *out = word >= 0 ? word % 2 : cJSON_IsTrue(raw.json);
        return NULL;
    }
    return read_number(spec, raw, out) ? "is not recognised" : NULL;
}

static const char *read_keyword(const value_spec *spec, raw_value raw, double *out) {
    *out = raw.text ? word_find(raw.text, strlen(raw.text), spec->words) : -1;
    return *out < 0 ? "is not recognised" : NULL;
}

static bool add_members(const value_spec *spec, const char *list, unsigned *members) {
    /* Underscores separate too, so that glTF's own spelling, _HEIGHT, is understood. */
    const char *separators = ",;|_ \t";
    for (list += strspn(list, separators); *list; list += strspn(list, separators)) {
        size_t size = strcspn(list, separators);
        int word = word_find(list, size, spec->words);
        if (word < 0)
            return false;
        *members |= 1U << word;
        list += size;
    }
    return true;
}

static const char *read_set(const value_spec *spec, raw_value raw, double *out) {
    unsigned members = 0;
    bool known = raw.text ? add_members(spec, raw.text, &members) : cJSON_IsArray(raw.json);
    for (const cJSON *item = raw.json ? raw.json->child : NULL; item; item = item->next)
        known = known && cJSON_IsString(item) && add_members(spec, item->valuestring, &members);
    *out = members;
    return known ? NULL : "has a name that is not recognised";
}

static value_spelling spell_raw(raw_value raw) {
    value_spelling out;
    if (raw.text)
        snprintf(out.text, sizeof out.text, "\"%s\"", excerpt_of(raw.text).text);
    else if (cJSON_IsNumber(raw.json))
        snprintf(out.text, sizeof out.text, "%s", number_exact(raw.json->valuedouble).digits);
    else
        snprintf(out.text, sizeof out.text, "%s",
                 cJSON_IsBool(raw.json)     ? (cJSON_IsTrue(raw.json) ? "true" : "false")
                 : cJSON_IsArray(raw.json)  ? "the list"
                 : cJSON_IsObject(raw.json) ? "the object"
                                            : "null");
    return out;
}

static const char *read_value(const value_spec *spec, raw_value raw, double *out) {
    return (spec->kind == VALUE_SWITCH    ? read_switch
            : spec->kind == VALUE_KEYWORD ? read_keyword
            : spec->kind == VALUE_SET     ? read_set
                                          : read_number)(spec, raw, out);
}

bool value_refuse(const value_spec *spec, const char *label, raw_value raw, const char *advice,
                  problem *why) {
    double value;
    return refuse(why, STATUS_BAD_REQUEST, label, "%s: %s %s. %s", label, spell_raw(raw).text,
                  read_value(spec, raw, &value), advice);
}

bool value_parse(const value_spec *spec, const char *label, raw_value raw, double *out,
                 problem *why) {
    if (!read_value(spec, raw, out))
        return true;
    hint nearest =
        spec->kind == VALUE_KEYWORD && raw.text ? word_hint(raw.text, spec->words) : (hint){""};
    char advice[sizeof(value_rule) + sizeof(hint) + 16];
    snprintf(advice, sizeof advice, "It must be %s.%s", value_describe(spec).text, nearest.text);
    return value_refuse(spec, label, raw, advice, why);
}

static bool has_word(const value_spec *spec, double value, const char *word) {
    int place = word_find(word, strlen(word), spec->words);
    return place >= 0 && !isnan(value) &&
           (spec->kind == VALUE_SET ? (unsigned)value >> place & 1 : value == place);
}

int value_since(const value_spec *spec, double value) {
    int since = spec->since ? spec->since : 1;
    for (const newer_word *each = spec->newer_words; each && each->word; each++)
        if (each->since > since && has_word(spec, value, each->word))
            since = each->since;
    return since;
}

bool refuse_newer(const char *parameter, const char *what, int since, int edition, problem *why) {
    return refuse(why, STATUS_BAD_REQUEST, parameter,
                  "%s is not in edition %d, which is this recipe's. Use edition %d, the default "
                  "under /v%d/.",
                  what, edition, since, since);
}

bool value_check_edition(const value_spec *spec, const char *label, double value, int edition,
                         problem *why) {
    int since = value_since(spec, value);
    if (since <= edition)
        return true;
    char what[256];
    snprintf(what, sizeof what, "%s%s%s", label, since > spec->since ? "=" : "",
             since > spec->since ? value_spell(spec, value).text : "");
    return refuse_newer(label, what, since, edition, why);
}

double value_get(const value_spec *spec, const void *holder) {
    const void *member = (const char *)holder + spec->offset;
    return spec->kind == VALUE_REAL     ? *(const double *)member
           : spec->kind == VALUE_SWITCH ? *(const bool *)member
                                        : *(const int *)member;
}

void value_set(const value_spec *spec, void *holder, double value) {
    void *member = (char *)holder + spec->offset;
    if (spec->kind == VALUE_REAL)
        *(double *)member = value;
    else if (spec->kind == VALUE_SWITCH)
        *(bool *)member = value != 0;
    else
        *(int *)member = (int)value;
}

value_spelling value_spell(const value_spec *spec, double value) {
    value_spelling out = {""};
    if (spec->kind != VALUE_SET || !spec->words) {
        snprintf(out.text, sizeof out.text, "%s",
                 spec->words                  ? spec->words[(int)value]
                 : spec->kind == VALUE_SWITCH ? (value != 0 ? "true" : "false")
                                              : number_exact(value).digits);
        return out;
    }
    for (size_t word = 0, size = 0; spec->words[word] && size < sizeof out.text; word++)
        if ((unsigned)value >> word & 1)
            size += (size_t)snprintf(out.text + size, sizeof out.text - size, "%s%s",
                                     size ? "," : "", spec->words[word]);
    return out;
}

void value_write_json(const value_spec *spec, double value, text *out) {
    (spec->words ? json_string : json_raw)(out, spec->name, value_spell(spec, value).text);
}
