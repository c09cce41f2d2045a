#include "core/outputs/names/names.h"

#include <stdlib.h>
#include <string.h>

#include "core/foundations/base/random.h"
#include "core/outputs/names/screen.h"

enum { SHORTEST = 4, LONGEST = 10 };

/* After so many failures the short words are taken to have run out. */
enum { PATIENCE = 40 };

/* The corners of an icosahedron, turned at random and dealt out to the languages. */
static void place_homes(name_book *self, uint64_t random) {
    vec3 axis = random_direction(&random), first = random_heading(&random, axis),
         second = vec_cross(axis, first);
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        vec3 corner = planet_direction((i % 2 ? -1 : 1) * (i < 2 ? 90 : 26.565), 36 * i);
        int place = (int)(random_next(&random) % (uint64_t)(i + 1));
        self->homes[i] = self->homes[place];
        self->homes[place] =
            vec_step(vec_step(vec_scale(axis, corner.y), first, corner.x), second, corner.z);
    }
}

planet_status name_book_open(name_book *self, uint64_t seed, name_shelf shelf, size_t room) {
    *self = (name_book){.seed = seed_named(seed, "names"), .shelf = shelf, .slots = 2 * room + 1};
    place_homes(self, self->seed);
    self->given = calloc(self->slots, sizeof *self->given);
    return self->given ? PLANET_OK : PLANET_NO_MEMORY;
}

void name_book_close(name_book *self) {
    free(self->given);
}

int name_book_language(const name_book *self, vec3 place) {
    int nearest = 0;
    for (int i = 1; i < LANGUAGE_COUNT; i++)
        if (vec_dot(self->homes[i], place) > vec_dot(self->homes[nearest], place))
            nearest = i;
    return nearest;
}

/* As in "kakaka" or "ririn". */
static bool stammers(const char *word, size_t size) {
    for (size_t i = 0; i + 3 < size; i++)
        if (word[i] == word[i + 2] && word[i + 1] == word[i + 3])
            return true;
    return false;
}

static bool take_word(name_book *self, const char *word, size_t longest) {
    size_t size = strlen(word);
    if (size < SHORTEST || size > longest || stammers(word, size))
        return false;
    uint64_t hash = seed_named(self->seed, word) | 1;
    if ((hash >> 32) % SHELF_COUNT != self->shelf)
        return false;
    size_t slot = (hash >> 1) % self->slots;
    for (; self->given[slot]; slot = (slot + 1) % self->slots)
        if (self->given[slot] == hash)
            return false;
    if (!word_is_decent(word))
        return false;
    self->given[slot] = hash;
    return true;
}

planet_name name_book_give(name_book *self, int language, uint64_t key) {
    uint64_t random = seed_numbered(self->seed + self->shelf, key);
    int syllables = random_next(&random) % 4 ? 2 : 1;
    char word[WORD_ROOM];
    for (int tries = 0;; tries++) {
        int more = min_i(tries / PATIENCE, SYLLABLES_MAX - 2);
        language_coin(language, syllables + more, &random, word);
        if (take_word(self, word, LONGEST + 2 * (size_t)more))
            break;
    }
    planet_name name = {{0}};
    memcpy(name.text, word, strlen(word));
    name.text[0] += 'A' - 'a';
    return name;
}

planet_name name_between(const char *before, const planet_name *word, const char *after) {
    const char *const parts[] = {before, word->text, after};
    planet_name name = {{0}};
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (const char *at = parts[i]; *at && size + 1 < sizeof name.text; at++)
            name.text[size++] = *at;
    return name;
}
