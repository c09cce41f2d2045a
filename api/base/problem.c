#include "api/base/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "api/base/json.h"

bool refuse(problem *out, int status, const char *parameter, const char *format, ...) {
    out->status = status;
    snprintf(out->parameter, sizeof out->parameter, "%s", parameter ? parameter : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->detail, sizeof out->detail, format, arguments);
    va_end(arguments);
    return false;
}

bool refuse_no_memory(problem *out) {
    return refuse(out, STATUS_UNAVAILABLE, NULL, "The server ran out of memory; try again.");
}

excerpt excerpt_of(const char *users_text) {
    excerpt out;
    size_t size = 0, left = strnlen(users_text, 2 * sizeof out.text);
    while (size < left && size < sizeof out.text - 8) {
        size_t length = utf8_length(users_text + size, left - size);
        uint8_t byte = (uint8_t)users_text[size];
        if (length == 0 || byte < ' ' || byte == 0x7F) {
            out.text[size++] = '?';
        } else {
            memcpy(out.text + size, users_text + size, length);
            size += length;
        }
    }
    snprintf(out.text + size, sizeof out.text - size, "%s", size < left ? "..." : "");
    return out;
}

static const char *title_of(int status) {
    switch (status) {
    case STATUS_BAD_REQUEST:
        return "Bad Request";
    case STATUS_NOT_FOUND:
        return "Not Found";
    case STATUS_METHOD_NOT_ALLOWED:
        return "Method Not Allowed";
    case STATUS_PRECONDITION_FAILED:
        return "Precondition Failed";
    case STATUS_TOO_LARGE:
        return "Content Too Large";
    case STATUS_URI_TOO_LONG:
        return "URI Too Long";
    case STATUS_UNSUPPORTED_MEDIA:
        return "Unsupported Media Type";
    case STATUS_BAD_RANGE:
        return "Range Not Satisfiable";
    case STATUS_OVER_LIMIT:
        return "Unprocessable Content";
    case STATUS_UNAVAILABLE:
        return "Service Unavailable";
    case STATUS_NOT_IMPLEMENTED:
        return "Not Implemented";
    case STATUS_STORAGE_FULL:
        return "Insufficient Storage";
    default:
        return "Internal Server Error";
    }
}

void problem_write(const problem *self, text *out) {
    json_open(out, NULL, '{');
    json_string(out, "type", "about:blank");
    json_string(out, "title", title_of(self->status));
    json_number(out, "status", self->status);
    json_string(out, "detail", self->detail);
    if (*self->parameter)
        json_string(out, "parameter", self->parameter);
    text_add(out, "}\n");
}
