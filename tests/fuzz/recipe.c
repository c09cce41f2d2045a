/* The input is a body: JSON or a form, plain or compressed. */
#include "tests/fuzz/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t zlib_mark = 0x78; /* gzip needs no header */
    check_request(
        &(request_source){.target = "/v1/planet.glb",
                          .body = (const char *)data,
                          .body_size = size,
                          .content_encoding = size > 0 && data[0] == zlib_mark ? "deflate" : NULL});
    return 0;
}
