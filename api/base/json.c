#include "api/base/json.h"

#include <string.h>

#include "api/base/number.h"

static void add_quoted(text *out, const char *value) {
    text_add_byte(out, '"');
    const char *plain = value;
    for (size_t left = strlen(value), length; left > 0; value += length, left -= length) {
        uint8_t byte = (uint8_t)*value;
        length = utf8_length(value, left);
        /* '<' is escaped so that a reply pasted into a page cannot close a script element. */
        if (length && byte >= ' ' && byte != '"' && byte != '\\' && byte != '<' && byte != 0x7F)
            continue;
        text_add_bytes(out, plain, (size_t)(value - plain));
        text_printf(out, byte == '"' || byte == '\\' ? "\\%c" : "\\u%04x", length ? byte : 0xFFFD);
        length = 1;
        plain = value + 1;
    }
    text_add_bytes(out, plain, (size_t)(value - plain));
    text_add_byte(out, '"');
}

void json_key(text *out, const char *key) {
    if (out->size > 0 && !strchr("{[:,", out->data[out->size - 1]))
        text_add_byte(out, ',');
    if (key) {
        add_quoted(out, key);
        text_add_byte(out, ':');
    }
}

void json_open(text *out, const char *key, char bracket) {
    json_key(out, key);
    text_add_byte(out, (uint8_t)bracket);
}

void json_close(text *out, char bracket) {
    text_add_byte(out, (uint8_t)bracket);
}

void json_string(text *out, const char *key, const char *value) {
    json_key(out, key);
    add_quoted(out, value);
}

void json_raw(text *out, const char *key, const char *value) {
    json_key(out, key);
    text_add(out, value);
}

void json_number(text *out, const char *key, double value) {
    json_raw(out, key, number_exact(value).digits);
}

void json_rounded(text *out, const char *key, double value, int digits) {
    json_key(out, key);
    text_add_rounded(out, value, digits);
}

void json_whole(text *out, const char *key, uint64_t value) {
    json_key(out, key);
    text_add_whole(out, value);
}

void json_numbers(text *out, const char *key, const double *values, size_t count, int digits) {
    json_open(out, key, '[');
    for (size_t i = 0; i < count; i++)
        if (digits == JSON_EXACT)
            json_number(out, NULL, values[i]);
        else
            json_rounded(out, NULL, values[i], digits);
    json_close(out, ']');
}

void json_color(text *out, const char *key, const uint8_t rgb[3]) {
    json_numbers(out, key, (double[]){rgb[0], rgb[1], rgb[2]}, 3, 3);
}
