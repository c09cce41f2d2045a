/* Range requests, of one run of bytes. */
#ifndef SERVER_HTTP_RANGE_H
#define SERVER_HTTP_RANGE_H

#include <stddef.h>

typedef enum range_kind { RANGE_WHOLE, RANGE_PART, RANGE_UNSATISFIABLE } range_kind;

typedef struct byte_range {
    range_kind kind;
    size_t first, size;
} byte_range;

/* `header` may be NULL. As RFC 9110 allows, one that is malformed or lists several runs is passed
 * over. */
byte_range range_parse(const char *header, size_t total);

#endif
