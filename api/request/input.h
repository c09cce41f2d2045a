/* Turns queries and bodies into arguments. */
#ifndef API_REQUEST_INPUT_H
#define API_REQUEST_INPUT_H

#include "api/request/arguments.h"

/* name=value&... as in a query. */
bool input_read_form(const char *form, size_t size, arguments *into);

/* A body that is ready to be read, more than once. Starts zeroed. */
typedef struct input_body {
    text content;
    cJSON *json;
    const char *form;
    size_t form_size;
} input_body;

/* JSON or a form, told apart by what it holds; perhaps gzipped, perhaps with a byte-order mark.
 * Close it whatever this returns. */
bool input_open_body(input_body *self, const request_source *source, arguments *into);
bool input_read_body(const input_body *self, arguments *into);
void input_close_body(input_body *self);

/* Whether reading the body could take long enough to hold up other connections. */
bool input_is_heavy(const request_source *source);

/* Decodes %XX, and '+' in a form, into `out`, which has room for size + 1. Returns the new size. */
size_t percent_decode(const char *encoded, size_t size, bool form, char *out);

#endif
