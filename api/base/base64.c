#include "api/base/base64.h"

#include <ctype.h>

void base64_encode(text *out, const void *bytes, size_t size, base64_style style) {
    const char *alphabet = style == BASE64_URL
                               ? "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
                               : "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *from = bytes;
    char *to = text_extend(out, (4 * size + 2) / 3);
    if (!to)
        return;
    for (; size >= 3; size -= 3, from += 3, to += 4) {
        uint32_t bits = (uint32_t)(from[0] << 16 | from[1] << 8 | from[2]);
        for (int i = 0; i < 4; i++)
            to[i] = alphabet[bits >> (18 - 6 * i) & 63];
    }
    if (size == 0)
        return;
    uint32_t bits = (uint32_t)(from[0] << 16 | (size == 2 ? from[1] << 8 : 0));
    for (size_t i = 0; i <= size; i++)
        to[i] = alphabet[bits >> (18 - 6 * i) & 63];
    if (style == BASE64_STANDARD)
        text_add(out, size == 1 ? "==" : "=");
}

static int digit_value(char digit) {
    if (digit >= 'A' && digit <= 'Z')
        return digit - 'A';
    if (digit >= 'a' && digit <= 'z')
        return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9')
        return digit - '0' + 52;
    return digit == '+' || digit == '-' ? 62 : digit == '/' || digit == '_' ? 63 : -1;
}

bool base64_decode(text *out, const char *encoded, size_t size) {
    uint32_t bits = 0;
    int held = 0;
    for (size_t i = 0; i < size; i++) {
        int value = digit_value(encoded[i]);
        if (value < 0) {
            if (encoded[i] != '=' && !isspace((unsigned char)encoded[i]))
                return false;
            continue;
        }
        bits = bits << 6 | (uint32_t)value;
        held += 6;
        if (held >= 8) {
            held -= 8;
            text_add_byte(out, (uint8_t)(bits >> held));
        }
    }
    return true;
}
