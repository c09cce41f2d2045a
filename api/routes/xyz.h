/* What web tiles and the documents that describe them share. */
#ifndef API_ROUTES_XYZ_H
#define API_ROUTES_XYZ_H

#include "api/routes/table.h"

/* What Terrarium tiles multiply metres by. It is 1 unless the heights would not fit, or would have
 * too few steps: then it is the power of two that suits them. */
double terrarium_scale(const planet_field *field);

static inline bool is_terrarium(const request *asked) {
    return route_takes(asked->route, PARAM_TERRARIUM_WATER);
}

#endif
