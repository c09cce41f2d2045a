/* Turns queries and bodies into arguments. */
#ifndef API_REQUEST_INPUT_H
#define API_REQUEST_INPUT_H

#include "api/request/arguments.h"

/* name=value&... as in a query. */
bool input_read_form(const char *form, size_t size, arguments *into);

/* JSON or a form, told apart by what it holds; perhaps gzipped, perhaps with a byte-order mark. */
bool input_read_body(const request_source *source, arguments *into);

/* Whether reading the body could take long enough to hold up other connections. */
bool input_is_heavy(const request_source *source);

/* About the most memory that reading a heavy request takes. */
double input_parsing_bytes(const request_source *source, const request_limits *limits);

/* Decodes %XX, and '+' in a form, into `out`, which has room for size + 1. Returns the new size. */
size_t percent_decode(const char *encoded, size_t size, bool form, char *out);

#endif
