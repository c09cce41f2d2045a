#include "api/compress/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

/* `out` may be NULL. Gives zlib's last code. */
static int inflate_into(const void *packed, size_t size, size_t limit, size_t *inflated,
                        text *out) {
    const int either_header = 15 + 32;
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size};
    int code = inflateInit2(&stream, either_header);
    for (*inflated = 0; code == Z_OK && *inflated <= limit;) {
        uint8_t chunk[32768];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        code = inflate(&stream, Z_NO_FLUSH);
        *inflated += sizeof chunk - stream.avail_out;
        if (out)
            text_add_bytes(out, chunk, sizeof chunk - stream.avail_out);
        if (code == Z_STREAM_END && stream.avail_in > 0)
            code = inflateReset(&stream);
    }
    inflateEnd(&stream);
    return code;
}

inflate_result inflate_measure(const void *packed, size_t size, size_t limit, size_t *inflated) {
    int code = inflate_into(packed, size, limit, inflated, NULL);
    return *inflated > limit      ? INFLATE_TOO_LARGE
           : code == Z_STREAM_END ? INFLATE_DONE
           : code == Z_MEM_ERROR  ? INFLATE_NO_MEMORY
                                  : INFLATE_DAMAGED;
}

void inflate_whole(const void *packed, size_t size, text *out) {
    int code = inflate_into(packed, size, SIZE_MAX, &(size_t){0}, out);
    out->failed |= code != Z_STREAM_END;
}
