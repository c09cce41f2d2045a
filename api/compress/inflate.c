#include "api/compress/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

inflate_result inflate_whole(const void *packed, size_t size, size_t limit, text *out) {
    const int either_header = 15 + 32;
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size};
    int code = inflateInit2(&stream, either_header);
    while (code == Z_OK && out->size <= limit && !out->failed) {
        uint8_t chunk[32768];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        code = inflate(&stream, Z_NO_FLUSH);
        text_add_bytes(out, chunk, sizeof chunk - stream.avail_out);
        if (code == Z_STREAM_END && stream.avail_in > 0)
            code = inflateReset(&stream);
    }
    inflateEnd(&stream);
    out->failed |= code == Z_MEM_ERROR;
    if (out->size > limit)
        return INFLATE_TOO_LARGE;
    return code == Z_STREAM_END || out->failed ? INFLATE_DONE : INFLATE_DAMAGED;
}
