/* The input is an id's bytes. Its checksum is mended, so that the fuzzer gets past that. */
#include <zlib.h>

#include "api/base/base64.h"
#include "tests/fuzz/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return 0;
    text packed = {0}, target = {0};
    uint16_t check = (uint16_t)crc32_z(0, data, size - 2);
    text_add_bytes(&packed, data, size - 2);
    text_add_bytes(&packed, &check, sizeof check);
    text_add(&target, "/v1/p/");
    base64_encode(&target, packed.data, packed.size, BASE64_URL);
    text_add(&target, "/planet.json");
    check_request(&(request_source){.target = target.data});
    text_free(&packed);
    text_free(&target);
    return 0;
}
