/* Numbers to and from text. */
#ifndef API_BASE_NUMBER_H
#define API_BASE_NUMBER_H

#include "api/base/text.h"

typedef struct number_text {
    char digits[32];
} number_text;

/* The shortest text that reads back as exactly this finite value. */
number_text number_exact(double value);

/* Rounded to at most 15 significant digits; many times faster than printf. */
void text_add_rounded(text *self, double value, int digits);
void text_add_whole(text *self, uint64_t value);

/* Exact for 0 to 22. */
double power_of_ten(int exponent);

/* Reads a decimal number as people and URLs spell it: with spaces round it, or a space where the
 * exponent's plus was. Returns NULL, or what is wrong with it. */
const char *number_parse(const char *spelling, double *value);

#endif
