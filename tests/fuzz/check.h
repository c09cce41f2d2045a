/* What every request fuzzer asserts. */
#ifndef TESTS_FUZZ_CHECK_H
#define TESTS_FUZZ_CHECK_H

#include "api/request/request.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts unless it holds. */
void require(bool holds, const char *what);

/* Rations a slow check, and always gives the same answer for the same bytes. */
bool is_drawn(const text *bytes, unsigned one_in);

/* Aborts unless the request is refused with a reason, or is accepted with a recipe that its id and
 * its JSON both give back and that the core can sample. */
void check_request(const request_source *source);

#endif
