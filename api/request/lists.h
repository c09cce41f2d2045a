/* The options that are lists. */
#ifndef API_REQUEST_LISTS_H
#define API_REQUEST_LISTS_H

#include "api/request/request.h"

/* `out` starts zeroed, and the caller frees its items whatever this returns. */
typedef bool (*list_reader)(raw_value raw, const request_limits *limits, value_list *out,
                            problem *why);

/* One for each row of the kind VALUE_LIST. */
extern const list_reader list_readers[PARAM_COUNT];

#endif
