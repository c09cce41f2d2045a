/* cJSON, with the checks that it leaves out and errors that say where. */
#include "api/request/json_input.h"

#include <errno.h>
#include <string.h>

enum { DEPTH_MAX = 32 };

static bool refuse_at(const char *json, const char *fault, const char *parameter, const char *cause,
                      problem *why) {
    size_t line = 1, column = 1;
    for (const char *at = json; at < fault; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    return refuse(why, STATUS_BAD_REQUEST, parameter,
                  "Malformed JSON in %s at line %zu, column %zu: %s.",
                  parameter ? parameter : "the body", line, column, cause);
}

static const char *likely_cause(const char *json, const char *fault, const char *end) {
    const char *before = fault;
    while (before > json && strchr(" \t\r\n", before[-1]))
        before--;
    if (fault + strspn(fault, " \t\r\n") >= end)
        return "it ends too soon";
    if (before > json && before[-1] == ',' && (*fault == '}' || *fault == ']'))
        return "a comma must not come last";
    if (*fault == '/' || *fault == '#')
        return "JSON has no comments";
    if (*fault == '\'' || strncmp(fault, "\xE2\x80", 2) == 0)
        return "quotes must be straight double quotes";
    if (before > json && before[-1] == ',' && before - 1 > json && before[-2] >= '0' &&
        before[-2] <= '9' && *fault >= '0' && *fault <= '9')
        return "write decimals with a point, not a comma";
    if (strncmp(fault, "NaN", 3) == 0 || strncmp(fault + (*fault == '-'), "Infinity", 8) == 0)
        return "numbers must be finite";
    return "unexpected text";
}

static bool check_shape(const char *json, size_t size, const char *parameter, problem *why) {
    size_t depth = 0, values = 0;
    bool quoted = false;
    for (const char *at = json; at < json + size; at++) {
        if (!*at || (quoted && *at == '\\' && strncmp(at + 1, "u0000", 5) == 0))
            return refuse_at(json, at, parameter, "NUL characters are not allowed", why);
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && (*at == ']' || *at == '}'))
            depth -= depth > 0;
        else if (!quoted && (*at == '[' || *at == '{') && ++depth > DEPTH_MAX)
            return refuse_at(json, at, parameter, "it is nested more than 32 deep", why);
        if (!quoted && (*at == ',' || *at == '[') && ++values > JSON_VALUES_MAX)
            return refuse(why, STATUS_TOO_LARGE, parameter,
                          "The JSON is over the limit of %d values.", JSON_VALUES_MAX);
    }
    return true;
}

bool json_input_parse(const char *json, size_t size, const char *parameter, cJSON **out,
                      problem *why) {
    *out = NULL;
    if (!check_shape(json, size, parameter, why))
        return false;
    const char *fault = json;
    errno = 0;
    *out = cJSON_ParseWithLengthOpts(json, size + 1, &fault, true);
    if (*out)
        return true;
    if (errno == ENOMEM)
        return refuse_no_memory(why);
    /* Where a member's name should start, cJSON points one byte past the fault. */
    const char *before = fault - (fault > json);
    while (before > json && strchr(" \t\r\n", before[-1]))
        before--;
    if (before > json && strchr("{,", before[-1]) && !strchr("\"[{ \t\r\n", fault[-1]))
        fault--;
    return refuse_at(json, fault, parameter, likely_cause(json, fault, json + size), why);
}
