/* Writes JSON into a text. Commas are put in as needed. cJSON only reads: it prints doubles
 * inexactly. Every `key` may be NULL, for an element of an array. */
#ifndef API_BASE_JSON_H
#define API_BASE_JSON_H

#include "api/base/text.h"

/* Starts a value: whatever is added to the text next. */
void json_key(text *out, const char *key);

/* `bracket` is '{' or '['; json_close takes its partner. */
void json_open(text *out, const char *key, char bracket);
void json_close(text *out, char bracket);

/* Bytes that are not UTF-8 become U+FFFD. */
void json_string(text *out, const char *key, const char *value);
void json_number(text *out, const char *key, double value);
void json_rounded(text *out, const char *key, double value, int digits);
void json_whole(text *out, const char *key, uint64_t value);
void json_raw(text *out, const char *key, const char *value);
void json_numbers(text *out, const char *key, const double *values, size_t count, int digits);
void json_color(text *out, const char *key, const uint8_t rgb[3]);

/* For json_numbers: as many digits as it takes to read back exactly. */
enum { JSON_EXACT = 0 };

#endif
