#include "api/compress/deflate.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <zlib.h>

/* libdeflate only writes whole streams. This walks the blocks of one to find the last, unmarks it,
 * and follows it with an empty stored block, which realigns to a byte. */
static void reopen(text *out, size_t start) {
    enum { IN_LAST_BLOCK = 64, AT_BLOCK_END = 128, UNUSED_BITS = 7 };
    uint8_t *bytes = (uint8_t *)out->data + start, sink[65536];
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)(out->size - start)};
    size_t block_bit = 0, end_bit = 0;
    int code = inflateInit2(&stream, -15);
    while (code == Z_OK && end_bit == 0) {
        stream.next_out = sink;
        stream.avail_out = sizeof sink;
        code = inflate(&stream, Z_BLOCK);
        if (stream.data_type & AT_BLOCK_END)
            *(stream.data_type & IN_LAST_BLOCK ? &end_bit : &block_bit) =
                8 * stream.total_in - (unsigned)(stream.data_type & UNUSED_BITS);
    }
    inflateEnd(&stream);
    out->failed |= end_bit == 0;
    bytes[block_bit / 8] &= (uint8_t) ~(1U << block_bit % 8);
    /* The stored block's header is three zero bits, which the padding may already hold. */
    if (end_bit % 8 == 0 || end_bit % 8 > 5)
        text_add_byte(out, 0);
    text_add_bytes(out, "\0\0\xFF\xFF", 4);
}

void deflate_piece(text *out, const void *data, size_t size, int level, bool last) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    out->failed |= !compressor;
    size_t start = out->size, room = libdeflate_deflate_compress_bound(NULL, size);
    char *target = text_extend(out, room);
    if (target)
        out->size = start + libdeflate_deflate_compress(compressor, data, size, target, room);
    libdeflate_free_compressor(compressor);
    if (target && !last)
        reopen(out, start);
}

void deflate_piece_quickly(text *out, const void *data, size_t size, bool last) {
    struct compressor {
        struct isal_zstream stream;
        _Alignas(16) uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
    } *self = malloc(sizeof *self);
    out->failed |= !self;
    size_t start = out->size, room = size + size / 16 + 1024;
    char *target = text_extend(out, room);
    if (self && target) {
        struct isal_zstream *stream = &self->stream;
        isal_deflate_stateless_init(stream);
        stream->level = 2;
        stream->level_buf = self->tables;
        stream->level_buf_size = sizeof self->tables;
        stream->next_in = (uint8_t *)data;
        stream->avail_in = (uint32_t)size;
        stream->next_out = (uint8_t *)target;
        stream->avail_out = (uint32_t)room;
        stream->end_of_stream = last;
        stream->flush = last ? NO_FLUSH : FULL_FLUSH;
        out->failed = isal_deflate_stateless(stream) != COMP_OK;
        out->size = start + room - stream->avail_out;
    }
    free(self);
}
