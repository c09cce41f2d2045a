#include "core/stages/stamps/stations.h"

enum { STEPS_MAX = 32768 };

/* Radians: short enough to be taken as straight. */
#define LONGEST_STEP 0.02

/* Degrees. Nearer points are one, and further ones have no one way between them. */
#define SHORTEST_LEG 1e-8
#define LONGEST_LEG 179.9

static vec3 waypoint(const planet_stroke *way, size_t number) {
    return planet_direction(way->path[number].lat, way->path[number].lon);
}

static void place_leg(vec3 from, vec3 to, double degrees, size_t steps, station *out) {
    const vec3 pole = vec_unit(vec_cross(from, vec_sub(to, from))), ahead = vec_cross(pole, from);
    double length, sine, cosine;
    sin_cos_degrees(degrees / (double)steps, &length, &cosine);
    for (size_t i = 0; i <= steps; i++) {
        sin_cos_degrees(degrees * (double)i / (double)steps, &sine, &cosine);
        vec3 at = vec_step(vec_scale(from, cosine), ahead, sine);
        out[i] = (station){at, vec_cross(pole, at), .length = i < steps ? (float)length : 0};
    }
}

size_t stations_place(const planet_stroke *way, double width, station *out) {
    double whole = 0;
    for (size_t i = 1; i < way->path_count; i++)
        whole += vec_angle(waypoint(way, i - 1), waypoint(way, i)) * DEGREE;
    double step = min_d(max_d(width, whole / STEPS_MAX), LONGEST_STEP);
    size_t count = 0;
    for (size_t i = 1; i < way->path_count; i++) {
        const vec3 from = waypoint(way, i - 1), to = waypoint(way, i);
        double degrees = vec_angle(from, to);
        if (degrees > LONGEST_LEG)
            return 0;
        if (degrees < SHORTEST_LEG)
            continue;
        size_t steps = 1 + (size_t)(degrees * DEGREE / step);
        if (out)
            place_leg(from, to, degrees, steps, out + count);
        count += steps;
    }
    return count ? count + 1 : 0;
}
