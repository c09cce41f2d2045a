#include "tests/fuzz/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_request(&(request_source){
        .target = "/v1/planet.glb", .body = (const char *)data, .body_size = size});
    return 0;
}
