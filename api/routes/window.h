/* The options that name a local window, which maps and terrains share. */
#ifndef API_ROUTES_WINDOW_H
#define API_ROUTES_WINDOW_H

#include "api/routes/table.h"

#define WINDOW_OPTIONS PARAM_LOCAL_LAT, PARAM_LOCAL_LON, PARAM_LOCAL_SIZE, PARAM_EAST, PARAM_NORTH

/* A sample of a window or a tile, which may be all land, over one of a whole planet. */
#define WINDOW_EFFORT 3.0

/* PARAM_COUNT if none of them is set. */
param_id window_first_option(const request *self);

/* Checks them, and makes the projection local. The width must be known. */
bool window_resolve(request *self, problem *why);

/* Of the planet's surface. */
double window_share(const request *self);

#endif
