#include "api/recipe/pack.h"

#include <math.h>
#include <string.h>

#include "api/base/number.h"

/* A number is a whole: digits << 4 | sign << 3 | decimal places. This many places stands for the
 * eight bytes of a double instead. */
enum { RAW_DOUBLE = 7 };

void pack_whole(text *out, uint64_t value) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    text_add_bytes(out, bytes, size);
}

void pack_number(text *out, double value) {
    if (value >= 0 && value < 1e9 && value == (int)value) {
        pack_whole(out, (uint64_t)value << 4);
        return;
    }
    for (int places = 0, scale = 1; places < RAW_DOUBLE && fabs(value) < 1e9;
         places++, scale *= 10) {
        uint64_t digits = (uint64_t)(fabs(value) * scale + 0.5);
        if ((double)digits / scale == fabs(value)) {
            pack_whole(out, digits << 4 | (value < 0 ? 8U : 0U) | (unsigned)places);
            return;
        }
    }
    pack_whole(out, RAW_DOUBLE);
    text_add_bytes(out, &value, sizeof value);
}

void unpack_bytes(unpacker *from, void *out, size_t size) {
    from->failed |= size > (size_t)(from->end - from->at);
    if (from->failed) {
        memset(out, 0, size);
        return;
    }
    memcpy(out, from->at, size);
    from->at += size;
}

uint64_t unpack_whole(unpacker *from) {
    uint64_t value = 0;
    uint8_t byte = 0x80;
    for (int shift = 0; byte & 0x80 && shift < 64; shift += 7) {
        unpack_bytes(from, &byte, 1);
        value |= (uint64_t)(byte & 0x7F) << shift;
    }
    return value;
}

double unpack_number(unpacker *from) {
    uint64_t packed = unpack_whole(from);
    double value;
    if ((packed & 7) == RAW_DOUBLE) {
        unpack_bytes(from, &value, sizeof value);
        return value + 0.0;
    }
    value = (double)(packed >> 4) / power_of_ten((int)(packed & 7));
    return packed & 8 ? 0 - value : value;
}
