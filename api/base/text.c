#include "api/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

void text_free(text *self) {
    free(self->data);
    *self = (text){0};
}

char *text_extend(text *self, size_t size) {
    if (self->failed)
        return NULL;
    if (self->size + size >= self->capacity) {
        size_t capacity = self->size + size + self->size / 2 + 256;
        char *grown = realloc(self->data, capacity);
        if (!grown) {
            self->failed = true;
            return NULL;
        }
        self->data = grown;
        self->capacity = capacity;
    }
    self->size += size;
    self->data[self->size] = 0;
    return self->data + self->size - size;
}

void text_trim(text *self) {
    char *trimmed = self->size + 256 < self->capacity ? realloc(self->data, self->size + 1) : NULL;
    if (trimmed) {
        self->data = trimmed;
        self->capacity = self->size + 1;
    }
}

void text_add_bytes(text *self, const void *bytes, size_t size) {
    char *room = text_extend(self, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void text_add_byte(text *self, uint8_t byte) {
    text_add_bytes(self, &byte, 1);
}

void text_add(text *self, const char *string) {
    text_add_bytes(self, string, strlen(string));
}

void text_add_text(text *self, const text *other) {
    self->failed |= other->failed;
    text_add_bytes(self, other->data, other->size);
}

void text_printf(text *self, const char *format, ...) {
    char small[256];
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(small, sizeof small, format, arguments);
    va_end(arguments);
    if (size < sizeof small) {
        text_add_bytes(self, small, size);
        return;
    }
    char *room = text_extend(self, size);
    va_start(arguments, format);
    if (room)
        vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
}

size_t utf8_length(const char *bytes, size_t available) {
    if ((uint8_t)bytes[0] < 0x80)
        return 1;
    int length = u8_mblen((const uint8_t *)bytes, available);
    return length > 0 ? (size_t)length : 0;
}

bool utf8_is_valid(const char *bytes, size_t size) {
    return !u8_check((const uint8_t *)bytes, size);
}
