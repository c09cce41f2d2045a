/* Shorthand for writing tables of value_specs. */
#ifndef API_PARAMS_SPEC_H
#define API_PARAMS_SPEC_H

#include "api/params/value.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each expands to a spec's members from `kind` to `words`. */
#define REAL(offset, min, max) VALUE_REAL, offset, min, max, NULL
#define WHOLE(offset, min, max) VALUE_WHOLE, offset, min, max, NULL
#define SWITCH(offset) VALUE_SWITCH, offset, 0, 0, NULL
#define KEYWORD(offset, words) VALUE_KEYWORD, offset, 0, 0, words
#define SET(offset, words) VALUE_SET, offset, 0, 0, words
#define LIST(offset) VALUE_LIST, offset, 0, 0, NULL
#define OTHER VALUE_OTHER, 0, 0, 0, NULL

extern const char *const noise_names[], *const fractal_names[], *const lattice_names[],
                                                                    *const face_names[];

#endif
