#include "api/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t code = (uint8_t)bytes[0];
    if (code < 0x80)
        return 1;
    size_t length = code >= 0xF0 ? 4 : code >= 0xE0 ? 3 : 2;
    if (code < 0xC2 || code > 0xF4 || length > available)
        return 0;
    code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | ((uint8_t)bytes[i] & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= smallest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool utf8_is_valid(const char *bytes, size_t size) {
    for (size_t at = 0, length; at < size; at += length) {
        length = utf8_length(bytes + at, size - at);
        if (!length)
            return false;
    }
    return true;
}
