#include "tests/unit/support/requests.h"

bool parse_request(const char *target, const char *json, request *out, problem *why) {
    static const request_limits limits = {1 << 24, 1 << 24, 1000, 1};
    const request_source source = {
        .target = target, .body = json, .body_size = json ? strlen(json) : 0};
    *why = (problem){0};
    return request_parse(out, &source, routes, &limits, why);
}
