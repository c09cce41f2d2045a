/* What every request fuzzer asserts. */
#ifndef TESTS_FUZZ_CHECK_H
#define TESTS_FUZZ_CHECK_H

#include "api/request/request.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts unless the request is refused with a reason, or is accepted with a recipe that its id and
 * its JSON both give back and that the core can sample. */
void check_request(const request_source *source);

#endif
