/* The options that name a local window, which maps and terrains share. */
#ifndef API_ROUTES_WINDOW_H
#define API_ROUTES_WINDOW_H

#include "api/routes/table.h"

#define WINDOW_OPTIONS PARAM_LOCAL_LAT, PARAM_LOCAL_LON, PARAM_LOCAL_SIZE, PARAM_EAST, PARAM_NORTH

/* PARAM_COUNT if none of them is set. */
param_id window_first_option(const request *self);

/* Checks them, and makes the projection local. The width must be known. */
bool window_resolve(request *self, problem *why);

/* Of the planet's surface. */
double window_share(const request *self);

/* A sample of a window or a web tile, which may be all valleys, over one of a whole planet. */
double window_effort(const request *self);

#endif
