#include "tests/fuzz/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    text target = {0};
    text_add(&target, "/v2/");
    text_add_bytes(&target, data, size);
    check_request(&(request_source){.target = target.data, .site.host = "planets.example"});
    text_free(&target);
    return 0;
}
