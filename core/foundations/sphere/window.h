/* The azimuthal equidistant projection: a plane on which distances and bearings from one centre are
 * true. Places on it are radians east and north of that centre. */
#ifndef CORE_FOUNDATIONS_SPHERE_WINDOW_H
#define CORE_FOUNDATIONS_SPHERE_WINDOW_H

#include "core/foundations/base/vec.h"

typedef struct window_plane {
    vec3 centre, east, north;
} window_plane;

/* At a pole, north is the way that it was on coming along the longitude. */
static inline window_plane window_plane_at(double lat, double lon) {
    vec3 centre = planet_direction(lat, lon), east = planet_direction(0, lon + 90);
    return (window_plane){centre, east, vec_cross(centre, east)};
}

/* Good to 5 radians from the centre. It works from a quarter of the angle and doubles that twice,
 * with no branch, so that it is vectorised. */
static inline vec3 window_direction(const window_plane *plane, double east, double north) {
    double square = (east * east + north * north) * (1.0 / 16), sinc = 1;
#pragma GCC unroll 9
    for (int n = 18; n >= 2; n -= 2)
        sinc = 1 - square * sinc * (1.0 / (n * (n + 1)));
    double quarter_sine2 = square * sinc * sinc;
    double half_cosine = 1 - 2 * quarter_sine2;
    sinc *= sqrt(1 - quarter_sine2) * half_cosine;
    return vec_step(vec_step(vec_scale(plane->centre, 1 - 8 * quarter_sine2 * (1 - quarter_sine2)),
                             plane->east, east * sinc),
                    plane->north, north * sinc);
}

/* Its inverse, within pi of the centre. */
static inline void window_place(const window_plane *plane, vec3 direction, double *east,
                                double *north) {
    double x = vec_dot(direction, plane->east), y = vec_dot(direction, plane->north);
    double sine = sqrt(x * x + y * y),
           angle = DEGREE * atan2_degrees(sine, vec_dot(direction, plane->centre));
    *east = sine > 0 ? x * angle / sine : angle;
    *north = sine > 0 ? y * angle / sine : 0;
}

#endif
