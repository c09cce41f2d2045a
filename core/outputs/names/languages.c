/* A word is a start, vowels with a link between each two, and an ending. Starts, links and endings
 * are only what can be said next to a vowel, so every word can be said. */
#include "core/outputs/names/languages.h"

#include "core/foundations/base/random.h"

enum { SOUNDS = 16, SOUND_ROOM = 6 };

typedef const char sounds[SOUNDS][SOUND_ROOM];

/* A sound that is listed twice is twice as common. */
// clang-format off
static const struct language {
    sounds starts, vowels, links, endings;
} languages[LANGUAGE_COUNT] = {
    {{"b", "br", "d", "f", "g", "gr", "h", "k", "l", "m", "r", "sk", "st", "sv", "th", "v"},
     {"a", "a", "a", "e", "e", "e", "e", "i", "i", "o", "o", "o", "u", "u", "ei", "a"},
     {"ld", "lv", "nd", "rn", "rg", "st", "rv", "ng", "l", "r", "v", "lm", "sk", "n", "rd", "ll"},
     {"ld", "nd", "rn", "vik", "dal", "gard", "heim", "mark", "stad", "lund", "rg", "nes", "holm", "rk", "lm", "berg"}},
    {{"", "", "h", "h", "k", "k", "l", "m", "m", "n", "p", "t", "t", "w", "r", "f"},
     {"a", "a", "a", "a", "e", "i", "i", "o", "o", "u", "u", "ai", "au", "oa", "ua", "e"},
     {"h", "h", "k", "k", "l", "l", "m", "n", "n", "p", "t", "w", "r", "ng", "m", "l"},
     {"ki", "lo", "na", "ni", "nui", "loa", "hi", "ka", "lu", "pu", "wa", "tu", "mo", "le", "roa", "kai"}},
    {{"", "", "c", "cl", "d", "f", "l", "m", "n", "p", "r", "s", "t", "tr", "v", "v"},
     {"a", "a", "a", "e", "e", "e", "e", "i", "i", "i", "o", "o", "o", "u", "au", "u"},
     {"l", "r", "n", "nt", "rc", "st", "v", "t", "m", "rn", "ll", "c", "d", "pt", "br", "s"},
     {"nia", "ria", "ntum", "rum", "lia", "na", "tium", "ris", "nium", "ntia", "lis", "cia", "via", "rna", "mia", "s"}},
    {{"", "b", "d", "dh", "f", "h", "j", "kh", "m", "n", "q", "r", "s", "sh", "t", "z"},
     {"a", "a", "a", "a", "a", "a", "a", "i", "i", "i", "i", "u", "u", "u", "a", "e"},
     {"b", "d", "f", "h", "hr", "j", "l", "m", "r", "rz", "sh", "z", "dr", "sr", "mr", "kh"},
     {"d", "n", "r", "m", "sh", "h", "bad", "ra", "yah", "zar", "rah", "l", "b", "dan", "mir", "f"}},
    {{"", "h", "k", "k", "m", "m", "n", "r", "s", "s", "sh", "t", "t", "y", "h", "n"},
     {"a", "a", "a", "a", "a", "e", "e", "i", "i", "i", "o", "o", "o", "o", "u", "u"},
     {"k", "k", "m", "n", "r", "r", "s", "sh", "t", "z", "g", "d", "b", "nd", "ch", "m"},
     {"ma", "no", "ki", "ra", "to", "shi", "zu", "ya", "wa", "mi", "ko", "do", "ri", "kawa", "mori", "ne"}},
    {{"b", "br", "d", "dr", "g", "k", "kr", "l", "m", "p", "r", "sl", "v", "vl", "z", "zh"},
     {"a", "a", "a", "e", "e", "e", "e", "i", "i", "o", "o", "o", "o", "o", "u", "u"},
     {"d", "l", "r", "v", "z", "zh", "sn", "dv", "br", "lg", "rn", "st", "ch", "m", "zn", "l"},
     {"v", "va", "vo", "sk", "vka", "grad", "nets", "vich", "na", "zh", "vets", "nik", "vna", "lov", "rin", "tsa"}},
    {{"", "", "c", "f", "g", "gl", "l", "l", "m", "n", "r", "s", "th", "t", "v", "s"},
     {"a", "a", "e", "e", "e", "e", "i", "i", "i", "o", "o", "ae", "ia", "a", "y", "ie"},
     {"l", "l", "r", "r", "n", "th", "nd", "lv", "dr", "ll", "m", "s", "v", "ndr", "thr", "lm"},
     {"l", "n", "r", "th", "riel", "wen", "dor", "las", "lin", "thil", "nor", "mir", "s", "rion", "wyn", "dil"}},
    {{"b", "d", "dr", "g", "gh", "gr", "k", "kh", "kr", "m", "n", "r", "thr", "", "z", "br"},
     {"a", "a", "a", "a", "a", "o", "o", "o", "o", "u", "u", "u", "u", "u", "a", "i"},
     {"g", "z", "zg", "rg", "rz", "kh", "rk", "mb", "nd", "lg", "d", "zd", "gr", "r", "b", "rb"},
     {"k", "g", "z", "d", "rg", "zh", "kh", "m", "dum", "gar", "rak", "th", "sh", "zul", "rn", "dur"}},
    {{"", "", "ch", "c", "h", "m", "n", "p", "t", "t", "tl", "x", "y", "z", "m", "t"},
     {"a", "a", "a", "a", "a", "e", "e", "e", "i", "i", "i", "o", "o", "o", "ua", "u"},
     {"c", "ch", "l", "m", "n", "p", "t", "tl", "tz", "x", "y", "lp", "lt", "zt", "c", "p"},
     {"tlan", "pan", "can", "co", "tec", "pec", "tl", "lco", "c", "man", "tla", "pa", "lan", "yan", "x", "l"}},
    {{"b", "b", "d", "g", "j", "k", "k", "l", "m", "m", "n", "s", "t", "w", "z", ""},
     {"a", "a", "a", "a", "a", "e", "e", "i", "i", "i", "o", "o", "o", "u", "u", "u"},
     {"mb", "mb", "nd", "ng", "nj", "nz", "l", "l", "b", "k", "s", "w", "r", "m", "ny", "t"},
     {"mba", "ndi", "nga", "la", "we", "zi", "mbo", "nde", "ru", "ni", "li", "ngo", "si", "ma", "nja", "bu"}},
    {{"", "h", "h", "j", "k", "k", "l", "m", "n", "p", "r", "s", "t", "t", "v", "v"},
     {"a", "a", "a", "e", "e", "i", "i", "i", "o", "o", "u", "u", "aa", "uo", "ai", "ui"},
     {"kk", "ll", "nn", "pp", "tt", "l", "m", "n", "r", "v", "lm", "rv", "ht", "sk", "lj", "s"},
     {"la", "nen", "mi", "ri", "vi", "sto", "lma", "joki", "maa", "kka", "nto", "va", "lo", "ri", "ssa", "lahti"}},
    {{"", "b", "bl", "br", "c", "d", "f", "h", "l", "m", "n", "r", "st", "th", "w", "wh"},
     {"a", "a", "a", "e", "e", "e", "e", "i", "i", "i", "o", "o", "o", "u", "ea", "e"},
     {"ll", "dd", "rr", "nd", "rl", "ml", "nn", "v", "th", "rn", "lb", "rw", "lm", "st", "tt", "ld"},
     {"ford", "ton", "ham", "wick", "by", "ley", "mere", "wold", "combe", "den", "worth", "bury", "stow", "nd", "rth", "ll"}},
};
// clang-format on

/* Says the sound that the next four bits of luck pick. */
static char *say(char *end, sounds list, uint64_t *luck) {
    const char *sound = list[*luck % SOUNDS];
    *luck /= SOUNDS;
    while (*sound)
        *end++ = *sound++;
    return end;
}

void language_coin(int language, int syllables, uint64_t *random, char out[WORD_ROOM]) {
    const struct language *own = &languages[language];
    uint64_t luck = random_next(random);
    char *end = out;
    for (int i = 0; i < syllables; i++)
        end = say(say(end, i ? own->links : own->starts, &luck), own->vowels, &luck);
    *say(end, own->endings, &luck) = 0;
}
