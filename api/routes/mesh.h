#ifndef API_ROUTES_MESH_H
#define API_ROUTES_MESH_H

#include "api/routes/table.h"

static inline planet_grid mesh_grid(const request_options *options) {
    return (planet_grid){options->topology, options->mapping, options->resolution};
}

/* The streams that `attributes` and `texture` add. */
unsigned mesh_extra_streams(const request_options *options);

/* Refuses options that the route's format has no place for. */
bool mesh_check_format(const request *self, problem *why);

#endif
