#include "api/base/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static int folded(char letter) {
    return letter == '-' || letter == ' '   ? '_'
           : letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A'
                                            : letter;
}

bool word_matches(const char *typed, size_t size, const char *name) {
    size_t at = 0;
    while (at < size && (unsigned char)typed[at] <= ' ')
        at++;
    for (; *name; at++, name++)
        if (at == size || folded(typed[at]) != folded(*name))
            return false;
    while (at < size && isspace((unsigned char)typed[at]))
        at++;
    return at == size;
}

char word_initial(const char *typed, size_t size) {
    size_t at = 0;
    while (at < size && (unsigned char)typed[at] <= ' ')
        at++;
    return (char)(at < size ? folded(typed[at]) : 0);
}

int word_find(const char *typed, size_t size, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (word_matches(typed, size, names[i]))
            return i;
    return -1;
}

enum { WORD_MAX = 48 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours each count 1. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    uint8_t cost[WORD_MAX + 1][WORD_MAX + 1];
    for (size_t i = 0; i <= a_size; i++)
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             (size_t)cost[i - 1][j - 1] + (folded(a[i - 1]) != b[j - 1]));
            if (i > 1 && j > 1 && folded(a[i - 1]) == b[j - 2] && folded(a[i - 2]) == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    return cost[a_size][b_size];
}

static size_t letters_found(const char *typed, size_t size, const char *name) {
    size_t found = 0;
    for (size_t i = 0; i < size; i++)
        found += strchr(name, folded(typed[i])) != NULL;
    return found;
}

void suggestion_consider(suggestion *self, const char *name) {
    size_t typed_size = strnlen(self->typed, WORD_MAX), name_size = strnlen(name, WORD_MAX);
    size_t distance = edit_distance(self->typed, typed_size, name, name_size);
    size_t shared = least(typed_size, name_size);
    if (shared >= 3 && edit_distance(self->typed, shared, name, shared) == 0)
        distance = least(distance, 1); /* an abbreviation, or a name with a tail */
    if (distance > 1 + shared / 3)
        return;
    /* Of two that are as near, the one with more of the letters: "lng" is "lon", not "lat". */
    if (!self->nearest || distance < self->distance ||
        (distance == self->distance && letters_found(self->typed, typed_size, name) >
                                           letters_found(self->typed, typed_size, self->nearest))) {
        self->nearest = name;
        self->distance = distance;
    }
}

hint suggestion_hint(const suggestion *self) {
    hint out = {""};
    if (self->nearest)
        snprintf(out.text, sizeof out.text, " Did you mean \"%s\"?", self->nearest);
    return out;
}

hint word_hint(const char *typed, const char *const *names) {
    suggestion best = {.typed = typed};
    for (; *names; names++)
        suggestion_consider(&best, *names);
    return suggestion_hint(&best);
}

void word_list(const char *const *names, char *out, size_t capacity) {
    *out = 0;
    for (size_t i = 0, size = 0; names[i] && size < capacity; i++)
        size += (size_t)snprintf(out + size, capacity - size, "%s%s",
                                 i == 0         ? ""
                                 : names[i + 1] ? ", "
                                                : " or ",
                                 names[i]);
}
