/* A growing run of bytes. A failed allocation sticks, so callers check once, at the end. */
#ifndef API_BASE_TEXT_H
#define API_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Starts zeroed. Once it holds anything, a NUL follows the last byte. */
typedef struct text {
    char *data;
    size_t size, capacity;
    bool failed;
} text;

void text_free(text *self);

/* Makes the text longer and returns the new bytes to be filled in, or NULL. */
char *text_extend(text *self, size_t size);

/* Gives back the room that it has not used. */
void text_trim(text *self);

void text_add_bytes(text *self, const void *bytes, size_t size);
void text_add_byte(text *self, uint8_t byte);
void text_add(text *self, const char *string);
void text_add_text(text *self, const text *other);
void text_printf(text *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The length of the well-formed UTF-8 character that starts here, or 0. */
size_t utf8_length(const char *bytes, size_t available);
bool utf8_is_valid(const char *bytes, size_t size);

#endif
