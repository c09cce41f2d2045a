/* Reads either kind of id into a request. */
#ifndef API_REQUEST_IDS_H
#define API_REQUEST_IDS_H

#include "api/recipe/id.h"
#include "api/request/request.h"

/* Into the request's recipe, or for a `field` above 0 one of its others. */
bool request_read_id(request *self, size_t field, const char *id, size_t size,
                     recipe_reader *reader);

#endif
