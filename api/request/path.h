#ifndef API_REQUEST_PATH_H
#define API_REQUEST_PATH_H

#include "api/request/arguments.h"

/* The default edition of a path that starts as "v2/" does; 0 for any other. */
int path_edition(const char *path);

/* Finds the route, reads the values in the path, and reads the recipe from an id if there
 * is one. */
bool path_read(const char *encoded, size_t size, const route *table, arguments *into, bool *has_id);

#endif
