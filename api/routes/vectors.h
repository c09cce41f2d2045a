/* Positions and directions as JSON members. */
#ifndef API_ROUTES_VECTORS_H
#define API_ROUTES_VECTORS_H

#include "api/base/text.h"
#include "core/planet.h"

void write_vector(text *out, const char *key, planet_vec3 vector, int digits);
void write_lat_lon(text *out, planet_vec3 direction);

#endif
