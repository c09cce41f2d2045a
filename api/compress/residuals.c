#include "api/compress/residuals.h"

#include <string.h>

#include "api/compress/huffman.h"

/* Runs are found a word at a time. Four codes fit the bit buffer beside 7 waiting bits. */
enum { WORD = 8, RUN_MAX = 256, CODE_BITS_MAX = 14, END_OF_BLOCK = 256, HEADER_BYTES_MAX = 300 };

typedef struct bit_writer {
    uint8_t *next;
    uint64_t waiting;
    unsigned count;
} bit_writer;

static inline void put_bits(bit_writer *self, unsigned bits, unsigned count) {
    self->waiting |= (uint64_t)bits << self->count;
    self->count += count;
}

static inline void put_code(bit_writer *self, huffman_code code) {
    put_bits(self, code.bits, code.length);
}

/* Always stores 8 bytes, and keeps the whole ones. */
static inline void flush(bit_writer *self) {
    memcpy(self->next, &self->waiting, sizeof self->waiting);
    self->next += self->count / 8;
    self->waiting >>= self->count & ~7U;
    self->count &= 7;
}

/* How many bytes from `at` on repeat the one before: 0, or whole words. */
static inline size_t run_at(const uint8_t *bytes, size_t at, size_t size) {
    size_t run = 0;
    while (at > 0 && run < RUN_MAX && at + run + WORD <= size &&
           memcmp(bytes + at + run, bytes + at + run - 1, WORD) == 0)
        run += WORD;
    return run;
}

typedef struct run_symbol {
    unsigned symbol, extra, extra_bits;
} run_symbol;

/* RFC 1951, section 3.2.5, for lengths from 7 to 257. */
static inline run_symbol symbol_of_run(size_t length) {
    unsigned over = (unsigned)length - 3, bits = 29 - (unsigned)__builtin_clz(over);
    return (run_symbol){257 + 4 * bits + (over >> bits), over & ((1U << bits) - 1), bits};
}

static void count_symbols(const uint8_t *bytes, size_t size, uint32_t *counts) {
    /* Equal neighbours would otherwise wait for each other's counter. */
    uint32_t apart[4][256] = {0};
    size_t at = 0;
    while (at + WORD <= size) {
        size_t run = run_at(bytes, at, size);
        if (run)
            counts[symbol_of_run(run).symbol]++;
        else
            for (size_t i = 0; i < WORD; i++)
                apart[i % 4][bytes[at + i]]++;
        at += run ? run : WORD;
    }
    for (; at < size; at++)
        counts[bytes[at]]++;
    for (size_t byte = 0; byte < 256; byte++)
        counts[byte] += apart[0][byte] + apart[1][byte] + apart[2][byte] + apart[3][byte];
    counts[END_OF_BLOCK] = 1;
    counts[0] += size == 0;
}

/* Two distance codes of one bit follow the others; only the first, a distance of 1, is used. */
static void write_header(bit_writer *out, const huffman_code *codes, bool last) {
    enum { DYNAMIC_BLOCK = 2, DISTANCES = 2, LENGTH_BITS_MAX = 7 };
    static const uint8_t order[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1};
    uint32_t counts[COUNT_OF(order) + 1] = {[1] = DISTANCES};
    huffman_code lengths[COUNT_OF(counts)];
    for (size_t i = 0; i < HUFFMAN_SYMBOLS_MAX; i++)
        counts[codes[i].length]++;
    huffman_build(counts, COUNT_OF(counts), LENGTH_BITS_MAX, lengths);
    put_bits(out, DYNAMIC_BLOCK << 1 | last, 3);
    put_bits(out, HUFFMAN_SYMBOLS_MAX - 257, 5);
    put_bits(out, DISTANCES - 1, 5);
    put_bits(out, COUNT_OF(order) - 4, 4);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        put_bits(out, lengths[order[i]].length, 3);
        flush(out);
    }
    for (size_t i = 0; i < HUFFMAN_SYMBOLS_MAX + DISTANCES; i++) {
        put_code(out, lengths[i < HUFFMAN_SYMBOLS_MAX ? codes[i].length : 1]);
        flush(out);
    }
}

static bit_writer write_symbols(bit_writer out, const uint8_t *bytes, size_t size,
                                const huffman_code *codes) {
    size_t at = 0;
    while (at + WORD <= size) {
        size_t run = run_at(bytes, at, size);
        if (run) {
            const run_symbol coded = symbol_of_run(run);
            put_code(&out, codes[coded.symbol]);
            put_bits(&out, coded.extra, coded.extra_bits + 1); /* and the distance's 0 */
            flush(&out);
        } else {
#pragma GCC unroll 8
            for (size_t i = 0; i < WORD; i++) {
                put_code(&out, codes[bytes[at + i]]);
                if (i % 4 == 3)
                    flush(&out);
            }
        }
        at += run ? run : WORD;
    }
    for (; at <= size; at++) {
        put_code(&out, codes[at < size ? bytes[at] : END_OF_BLOCK]);
        flush(&out);
    }
    return out;
}

void deflate_residuals(text *out, const uint8_t *bytes, size_t size, bool last) {
    uint32_t counts[HUFFMAN_SYMBOLS_MAX] = {0};
    huffman_code codes[HUFFMAN_SYMBOLS_MAX];
    count_symbols(bytes, size, counts);
    huffman_build(counts, HUFFMAN_SYMBOLS_MAX, CODE_BITS_MAX, codes);
    size_t bits = 0;
    for (size_t i = 0; i < HUFFMAN_SYMBOLS_MAX; i++)
        bits += (size_t)counts[i] * (codes[i].length + (i > END_OF_BLOCK ? 6U : 0));
    bit_writer writer = {.next = (uint8_t *)text_extend(out, HEADER_BYTES_MAX + bits / 8)};
    if (!writer.next)
        return;
    write_header(&writer, codes, last);
    writer = write_symbols(writer, bytes, size, codes);
    /* An empty stored block, whose header is three zero bits, realigns to a byte. */
    writer.count = (writer.count + (last ? 0 : 3) + 7) & ~7U;
    if (!last)
        put_bits(&writer, 0xFFFF0000U, 32);
    flush(&writer);
    *writer.next = 0;
    out->size = (size_t)((char *)writer.next - out->data);
}
