/* Made-up languages, each with sounds of its own. */
#ifndef CORE_OUTPUTS_NAMES_LANGUAGES_H
#define CORE_OUTPUTS_NAMES_LANGUAGES_H

#include "core/foundations/base/vec.h"

enum { LANGUAGE_COUNT = 12, WORD_ROOM = 40, SYLLABLES_MAX = 5 };

/* In lower case. The ending may add a syllable or two to those asked for. */
void language_coin(int language, int syllables, uint64_t *random, char out[WORD_ROOM]);

#endif
