#include "core/outputs/names/names.h"

#include <ctype.h>

#include "core/outputs/names/screen.h"
#include "tests/unit/support/planets.h"

enum { NAMES = 3000 };

static int by_text(const void *a, const void *b) {
    return strcmp(((const planet_name *)a)->text, ((const planet_name *)b)->text);
}

static void give_names(name_shelf shelf, int language, size_t count, planet_name *out) {
    name_book book;
    REQUIRE_OK(name_book_open(&book, 7, shelf, count));
    for (size_t i = 0; i < count; i++)
        out[i] = name_book_give(&book, language, i);
    name_book_close(&book);
}

static size_t longest_run(const char *word, bool of_vowels) {
    size_t longest = 0;
    for (size_t run = 0; *word; word++) {
        bool vowel = strchr("aeiou", tolower(*word));
        run = vowel == of_vowels && tolower(*word) != 'y' ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest;
}

TEST_EACH(names_can_be_said_and_no_shelf_repeats_one_or_shares_one, LANGUAGE_COUNT) {
    planet_name *names = scratch((size_t)SHELF_COUNT * NAMES, sizeof *names);
    for (name_shelf shelf = 0; shelf < SHELF_COUNT; shelf++)
        give_names(shelf, index, NAMES, names + (size_t)shelf * NAMES);
    qsort(names, (size_t)SHELF_COUNT * NAMES, sizeof *names, by_text);
    for (size_t i = 1; i < (size_t)SHELF_COUNT * NAMES; i++) {
        const char *word = names[i].text;
        REQUIRE(strcmp(word, names[i - 1].text) != 0, "%s twice", word);
        REQUIRE(isupper(*word) && strlen(word) >= 4 && strlen(word) <= 16 &&
                    longest_run(word, false) <= 3 && longest_run(word, true) <= 2,
                "%s", word);
        REQUIRE(!strcasestr(word, "anus") && !strcasestr(word, "tit") && !strcasestr(word, "kum"),
                "%s", word);
    }
}

/* By which pairs of letters they use. */
TEST(a_name_shows_its_language) {
    enum { KNOWN = 300, TRIED = 100 };
    static bool pairs[LANGUAGE_COUNT][128][128];
    static planet_name names[LANGUAGE_COUNT][KNOWN + TRIED];
    for (int language = 0; language < LANGUAGE_COUNT; language++) {
        give_names(SHELF_SITES, language, KNOWN + TRIED, names[language]);
        for (size_t i = 0; i < KNOWN; i++)
            for (const char *at = names[language][i].text; *at; at++)
                pairs[language][(int)at[0]][(int)at[1]] = true;
    }
    for (int language = 0; language < LANGUAGE_COUNT; language++)
        for (int other = 0; other < LANGUAGE_COUNT; other++) {
            size_t fitting = 0;
            for (size_t i = KNOWN; i < KNOWN + TRIED; i++) {
                const char *at = names[language][i].text;
                while (*at && pairs[other][(int)at[0]][(int)at[1]])
                    at++;
                fitting += !*at;
            }
            REQUIRE(other == language ? fitting > 70 : fitting < 60, "%zu of %d fit %d", fitting,
                    language, other);
        }
}

TEST(the_screen_hears_a_word_through_its_spelling) {
    static const char *const caught[] = {"balshitra", "shytton", "fucca", "fuqar",
                                         "nazzia",    "facciwa", "bymbo"};
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        REQUIRE(!word_is_decent(caught[i]), "%s", caught[i]);
    ck_assert(word_is_decent("velmark") && word_is_decent("shima"));
}
