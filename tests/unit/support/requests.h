/* Requests, with no daemon. */
#ifndef TESTS_UNIT_SUPPORT_REQUESTS_H
#define TESTS_UNIT_SUPPORT_REQUESTS_H

#include "api/routes/table.h"
#include "tests/unit/support/test.h"

/* With the service's routes and generous limits. `json` may be NULL. Release *out either way. */
bool parse_request(const char *target, const char *json, request *out, problem *why);

#endif
