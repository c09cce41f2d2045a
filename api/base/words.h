/* Names and keywords match in any letter case, with '-' or a space for '_'. */
#ifndef API_BASE_WORDS_H
#define API_BASE_WORDS_H

#include "api/base/text.h"

/* `typed` may have white space round it; `name` is in lower case. */
bool word_matches(const char *typed, size_t size, const char *name);

/* The first letter of any name that it matches: a quick way to pass over most of a table. */
char word_initial(const char *typed, size_t size);

/* The index in a NULL-ended list, or -1. */
int word_find(const char *typed, size_t size, const char *const *names);

/* Remembers the closest of the names shown to it, if any is close enough to be what was meant. */
typedef struct suggestion {
    const char *typed;
    const char *nearest;
    size_t distance;
} suggestion;

void suggestion_consider(suggestion *self, const char *name);

/* " Did you mean "x"?", or nothing. */
typedef struct hint {
    char text[96];
} hint;

hint suggestion_hint(const suggestion *self);
hint word_hint(const char *typed, const char *const *names);

/* "a, b or c", cut short if need be. */
void word_list(const char *const *names, char *out, size_t capacity);

#endif
