#include "core/foundations/base/vec.h"

planet_vec3 planet_direction(double lat, double lon) {
    double sin_lat, cos_lat, sin_lon, cos_lon;
    sin_cos_degrees(lat, &sin_lat, &cos_lat);
    sin_cos_degrees(lon, &sin_lon, &cos_lon);
    return (vec3){cos_lat * cos_lon, sin_lat, -cos_lat * sin_lon};
}

void planet_lat_lon(planet_vec3 direction, double *lat, double *lon) {
    *lat = atan2_degrees(direction.y, sqrt(direction.x * direction.x + direction.z * direction.z));
    *lon = atan2_degrees(-direction.z, direction.x);
}

bool planet_normalize(planet_vec3 *vector) {
    double largest = max_d(fabs(vector->x), max_d(fabs(vector->y), fabs(vector->z)));
    if (largest == 0)
        return false;
    /* Scaling by a power of two is exact, and keeps the squares from overflowing. */
    int twos;
    frexp(largest, &twos);
    *vector =
        vec_unit((vec3){ldexp(vector->x, -twos), ldexp(vector->y, -twos), ldexp(vector->z, -twos)});
    return true;
}
