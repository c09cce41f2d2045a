/* The `fields` option: names for runs of columns. It is a list, so that its order is kept. */
#ifndef API_REQUEST_FIELDS_H
#define API_REQUEST_FIELDS_H

#include "api/request/request.h"

typedef struct sample_field {
    const char *name;
    planet_column first;
    size_t columns;
    int since; /* the first edition that has it; left out for 1 */
} sample_field;

/* Ends with a row that has no name. */
extern const sample_field sample_fields[];

/* Into a byte for each: its row in that table. */
bool fields_read(raw_value raw, const request_limits *limits, value_list *out, problem *why);

#endif
