#include "api/compress/deflate.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "api/base/cancel.h"

enum { STEP_BYTES = 32 << 10 };

void deflate_whole(text *out, const void *data, size_t size, int level,
                   const planet_runner *runner) {
    const int no_header = -MAX_WBITS, usual_memory = 8;
    z_stream stream = {.next_in = data, .avail_in = (uInt)size};
    out->failed |= deflateInit2(&stream, level, Z_DEFLATED, no_header, usual_memory,
                                Z_DEFAULT_STRATEGY) != Z_OK;
    size_t room = deflateBound(&stream, size);
    stream.next_out = (Bytef *)text_extend(out, room);
    if (stream.next_out) {
        /* Pausing for room changes no byte, as pausing for input could. */
        int code = Z_OK;
        while (code == Z_OK && !runner_has_cancelled(runner)) {
            size_t left = room - stream.total_out;
            stream.avail_out = (uInt)(left < STEP_BYTES ? left : STEP_BYTES);
            code = deflate(&stream, Z_FINISH);
        }
        out->failed = code != Z_STREAM_END;
        out->size -= room - stream.total_out;
    }
    deflateEnd(&stream);
}

void deflate_slice(text *out, const void *data, size_t size, bool last) {
    /* Zeroed: ISA-L 2.30 leaves its window size unset, and would compress badly at random. */
    struct compressor {
        struct isal_zstream stream;
        _Alignas(16) uint8_t tables[ISAL_DEF_LVL2_MEDIUM];
    } *self = calloc(1, sizeof *self);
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
