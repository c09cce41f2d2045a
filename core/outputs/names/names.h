/* Gives names that are unique on a planet, in the language of their region.
 *
 * Every possible word belongs to one shelf, by its hash, and each list of names draws only on its
 * own. So rivers, sites and seas never share a word, though none knows of the others. */
#ifndef CORE_OUTPUTS_NAMES_NAMES_H
#define CORE_OUTPUTS_NAMES_NAMES_H

#include "core/outputs/names/languages.h"

typedef enum name_shelf {
    SHELF_LANDMASSES,
    SHELF_SEAS,
    SHELF_LAKES,
    SHELF_RANGES,
    SHELF_BASINS,
    SHELF_SUMMIT,
    SHELF_RIVERS,
    SHELF_SITES,
    SHELF_COUNT
} name_shelf;

typedef struct name_book {
    uint64_t seed;
    name_shelf shelf;
    vec3 homes[LANGUAGE_COUNT]; /* each language is spoken wherever its home is the nearest */
    uint64_t *given;            /* an open table of the words' hashes */
    size_t slots;
} name_book;

/* For at most `room` names. Call name_book_close whatever this returns. */
planet_status name_book_open(name_book *self, uint64_t seed, name_shelf shelf, size_t room);
void name_book_close(name_book *self);

int name_book_language(const name_book *self, vec3 place);

/* One word, which depends only on the key and the language unless it has been given already. */
planet_name name_book_give(name_book *self, int language, uint64_t key);

/* Such as "Lake ", a word and "". Either may add up to 12 letters. */
planet_name name_between(const char *before, const planet_name *word, const char *after);

#endif
