/* Keeps obscene words and slurs out of names. */
#ifndef CORE_OUTPUTS_NAMES_SCREEN_H
#define CORE_OUTPUTS_NAMES_SCREEN_H

#include "core/outputs/names/languages.h"

/* Of a word in lower case: false if it holds one, as it is spelled or as it sounds. */
bool word_is_decent(const char *word);

#endif
