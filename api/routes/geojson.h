/* Parts of GeoJSON features. */
#ifndef API_ROUTES_GEOJSON_H
#define API_ROUTES_GEOJSON_H

#include "api/base/text.h"
#include "core/planet.h"

#define FEATURES_HEAD "{\"type\":\"FeatureCollection\",\"features\":["

/* Leaves its properties open. */
void geojson_open_feature(text *out, uint64_t id);

/* Each closes the properties, adds the geometry and closes the feature. */
void geojson_close_as_point(text *out, planet_vec3 direction);
void geojson_close_as_area(text *out, const planet_ring *rings, size_t count, int decimals);

#endif
