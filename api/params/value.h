/* A named, typed, bounded member of some struct, and how to read, check and write it. Every scalar
 * passes through a double. */
#ifndef API_PARAMS_VALUE_H
#define API_PARAMS_VALUE_H

#include <cjson/cJSON.h>

#include "api/base/problem.h"

typedef enum value_kind {
    VALUE_REAL,    /* double; NaN means that none was given */
    VALUE_WHOLE,   /* int */
    VALUE_SWITCH,  /* bool */
    VALUE_KEYWORD, /* an enum: the index in `words` */
    VALUE_SET,     /* unsigned: a bit for each of `words` */
    VALUE_LIST,    /* value_list */
    VALUE_OTHER    /* read and kept by code of its own */
} value_kind;

/* Any value that is not one number, as bytes that are equal exactly when the values are. */
typedef struct value_list {
    void *items; /* owned; NULL when none was given */
    size_t size; /* in bytes */
} value_list;

/* A keyword that came after edition 1. */
typedef struct newer_word {
    const char *word;
    int since;
} newer_word;

typedef struct value_spec {
    const char *name;
    value_kind kind;
    size_t offset;
    double min, max;
    const char *const *words; /* ends with NULL */
    double initial;
    const char *help;
    int since;                     /* the first edition that has it; left out for 1 */
    const newer_word *newer_words; /* may be NULL; ends with a NULL word */
} value_spec;

static inline bool value_is_scalar(const value_spec *spec) {
    return spec->kind < VALUE_LIST;
}

/* A value as it arrived: text from a query or a JSON string, or else any other JSON. */
typedef struct raw_value {
    const char *text;
    const cJSON *json;
} raw_value;

raw_value raw_from_json(const cJSON *json);

/* Empty text and null ask for the default. */
bool raw_is_blank(raw_value raw);

/* `label` names the value in the problem: the spec's name, or a JSON path. */
bool value_parse(const value_spec *spec, const char *label, raw_value raw, double *out,
                 problem *why);
bool value_is_allowed(const value_spec *spec, double value);

/* The first edition that has the row and this value's keywords. NaN asks about the row alone. */
int value_since(const value_spec *spec, double value);

/* Refuses a value that is newer than the recipe's edition. */
bool value_check_edition(const value_spec *spec, const char *label, double value, int edition,
                         problem *why);
bool refuse_newer(const char *parameter, const char *what, int since, int edition, problem *why);

double value_get(const value_spec *spec, const void *holder);
void value_set(const value_spec *spec, void *holder, double value);

static inline value_list *value_list_in(const value_spec *spec, const void *holder) {
    return (value_list *)((const char *)holder + spec->offset);
}

/* As a member of a JSON object. */
void value_write_json(const value_spec *spec, double value, text *out);

/* As it would be typed in a query. */
typedef struct value_spelling {
    char text[128];
} value_spelling;

value_spelling value_spell(const value_spec *spec, double value);

/* "a number from 0 to 1" */
typedef struct value_rule {
    char text[400];
} value_rule;

value_rule value_describe(const value_spec *spec);

/* For a value that value_parse turned down: says what is wrong with it, then the `advice`. */
bool value_refuse(const value_spec *spec, const char *label, raw_value raw, const char *advice,
                  problem *why);

#endif
