/* The input is a header's value, which is read as a Range and as a Host. */
#include <string.h>

#include "server/http/range.h"
#include "tests/fuzz/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const size_t totals[] = {0, 1, 1000, SIZE_MAX};
    text value = {0}, url = {0};
    text_add(&value, "");
    text_add_bytes(&value, data, size);
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        const byte_range range = range_parse(value.data, totals[i]);
        require(range.first <= totals[i] && range.size <= totals[i] - range.first &&
                    (range.kind != RANGE_PART || range.size > 0),
                "a range inside the reply");
    }
    const site_address site = {.host = value.data};
    if (site_check(&site, &(problem){0})) {
        site_write(&site, &url);
        require(!strpbrk(url.data + strlen("http://"), "/\\@?#\" \r\n"), "a host and nothing more");
    }
    text_free(&value);
    text_free(&url);
    return 0;
}
