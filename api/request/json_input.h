#ifndef API_REQUEST_JSON_INPUT_H
#define API_REQUEST_JSON_INPUT_H

#include <cjson/cJSON.h>

#include "api/base/problem.h"

/* Every value costs cJSON 80 bytes, however short its text. */
enum { JSON_VALUES_MAX = 2000000 };

/* A NUL must follow the text. `parameter` is NULL for a whole body. The caller deletes *out. */
bool json_input_parse(const char *json, size_t size, const char *parameter, cJSON **out,
                      problem *why);

#endif
