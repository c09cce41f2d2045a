/* Prints, for each deflater, its bytes and milliseconds of processor time for the slices on
 * standard input. Each slice is a 32-bit size and then its bytes, and is deflated alone. */
#include <libdeflate.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#define ZLIB_CONST
#include <zlib.h>

#include "api/compress/deflate.h"
#include "api/compress/residuals.h"
#include "server/base/file.h"

static void with_zlib(text *out, const uint8_t *bytes, uint32_t size, int level) {
    deflate_whole(out, bytes, size, level, NULL);
}

static void with_zlib_runs(text *out, const uint8_t *bytes, uint32_t size, int level) {
    z_stream stream = {.next_in = bytes, .avail_in = size};
    deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE);
    stream.avail_out = (uInt)deflateBound(&stream, size);
    stream.next_out = (uint8_t *)text_extend(out, stream.avail_out);
    out->failed |= deflate(&stream, Z_FINISH) != Z_STREAM_END;
    out->size -= stream.avail_out;
    deflateEnd(&stream);
}

static void with_libdeflate(text *out, const uint8_t *bytes, uint32_t size, int level) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    size_t room = libdeflate_deflate_compress_bound(NULL, size);
    char *target = text_extend(out, room);
    if (!compressor || !target)
        abort();
    out->size = libdeflate_deflate_compress(compressor, bytes, size, target, room);
    libdeflate_free_compressor(compressor);
}

static void with_isal(text *out, const uint8_t *bytes, uint32_t size, int level) {
    (void)level;
    deflate_slice(out, bytes, size, true);
}

static void with_residuals(text *out, const uint8_t *bytes, uint32_t size, int level) {
    (void)level;
    deflate_residuals(out, bytes, size, true);
}

static const struct deflater {
    const char *name;
    void (*run)(text *out, const uint8_t *bytes, uint32_t size, int level);
    int level;
} deflaters[] = {{"`residuals.c`", with_residuals, 0},
                 {"ISA-L 2", with_isal, 2},
                 {"libdeflate 1", with_libdeflate, 1},
                 {"libdeflate 6", with_libdeflate, 6},
                 {"zlib `Z_RLE`", with_zlib_runs, 1},
                 {"zlib 2", with_zlib, 2},
                 {"zlib 6", with_zlib, 6}};

static size_t deflate_all(const struct deflater *with, const text *slices) {
    size_t total = 0;
    uint32_t size;
    for (size_t at = 0; at < slices->size; at += sizeof size + size) {
        text packed = {0};
        memcpy(&size, slices->data + at, sizeof size);
        with->run(&packed, (const uint8_t *)slices->data + at + sizeof size, size, with->level);
        if (packed.failed)
            abort();
        total += packed.size;
        text_free(&packed);
    }
    return total;
}

int main(void) {
    text slices = {0};
    if (!file_read("-", SIZE_MAX, &slices))
        return 1;
    for (const struct deflater *with = deflaters; with < deflaters + COUNT_OF(deflaters); with++) {
        double best = INFINITY;
        size_t bytes = 0;
        for (int run = 0; run < 5; run++) {
            clock_t start = clock();
            bytes = deflate_all(with, &slices);
            best = fmin(best, (double)(clock() - start) / CLOCKS_PER_SEC);
        }
        printf("%s\t%zu\t%f\n", with->name, bytes, 1e3 * best);
    }
    text_free(&slices);
    return 0;
}
