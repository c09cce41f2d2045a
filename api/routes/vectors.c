#include "api/routes/vectors.h"

#include "api/base/json.h"

void write_vector(text *out, const char *key, planet_vec3 vector, int digits) {
    json_numbers(out, key, (double[]){vector.x, vector.y, vector.z}, 3, digits);
}

void write_lat_lon(text *out, planet_vec3 direction) {
    double lat, lon;
    planet_lat_lon(direction, &lat, &lon);
    json_rounded(out, "lat", lat, 15);
    json_rounded(out, "lon", lon, 15);
}
