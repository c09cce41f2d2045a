/* Reads the `rays` option. */
#ifndef API_REQUEST_RAYS_H
#define API_REQUEST_RAYS_H

#include "api/request/request.h"

/* Into planet_rays. */
bool rays_read_list(const cJSON *list, const request_limits *limits, value_list *out, problem *why);

#endif
