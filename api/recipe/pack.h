/* Numbers in few bytes, for ids and keys. */
#ifndef API_RECIPE_PACK_H
#define API_RECIPE_PACK_H

#include "api/base/text.h"

/* Seven bits a byte, lowest first. */
void pack_whole(text *out, uint64_t value);

/* Exact. A short decimal takes a byte or three, anything else nine. */
void pack_number(text *out, double value);

/* Reading past the end gives zeros and sets `failed`. */
typedef struct unpacker {
    const uint8_t *at, *end;
    bool failed;
} unpacker;

uint64_t unpack_whole(unpacker *from);
double unpack_number(unpacker *from);
void unpack_bytes(unpacker *from, void *out, size_t size);

#endif
