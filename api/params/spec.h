/* Shorthand for writing tables of value_specs. */
#ifndef API_PARAMS_SPEC_H
#define API_PARAMS_SPEC_H

#include "api/params/value.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* As in .newer_words = NEWER_WORDS({"road", 2}) */
#define NEWER_WORDS(...) ((const newer_word[]){__VA_ARGS__, {0}})

/* Each expands to a spec's members from `kind` to `words`. A row may end at `help`. */
#define REAL(offset, min, max) .kind = VALUE_REAL, offset, min, max, NULL
#define WHOLE(offset, min, max) .kind = VALUE_WHOLE, offset, min, max, NULL
#define SWITCH(offset) .kind = VALUE_SWITCH, offset, 0, 0, NULL
#define KEYWORD(offset, words) .kind = VALUE_KEYWORD, offset, 0, 0, words
#define SET(offset, words) .kind = VALUE_SET, offset, 0, 0, words
#define LIST(offset) .kind = VALUE_LIST, offset, 0, 0, NULL
#define OTHER .kind = VALUE_OTHER, 0, 0, 0, NULL

extern const char *const noise_names[], *const fractal_names[], *const lattice_names[],
                                                                    *const face_names[];

#endif
