/* Prefix codes as deflate wants them. */
#ifndef API_COMPRESS_HUFFMAN_H
#define API_COMPRESS_HUFFMAN_H

#include <stddef.h>
#include <stdint.h>

enum { HUFFMAN_SYMBOLS_MAX = 286 };

typedef struct huffman_code {
    uint16_t bits;  /* the first to be sent is the lowest */
    uint8_t length; /* 0 for a symbol that is not used */
} huffman_code;

/* At least two counts must be above 0. No code is longer than `longest`, which is at most 15. */
void huffman_build(const uint32_t *counts, size_t symbols, int longest, huffman_code *codes);

#endif
