#ifndef API_ROUTES_MESH_H
#define API_ROUTES_MESH_H

#include "api/routes/route.h"

static inline planet_grid mesh_grid(const request_options *options) {
    return (planet_grid){options->topology, options->mapping, options->resolution};
}

/* Writes the terrain, which it takes apart, and the shells round it as glTF. */
planet_status scene_write(const render_context *context, planet_mesh *terrain, body *out);

#endif
