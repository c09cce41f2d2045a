#include "core/outputs/systems/physics.h"

/* Neighbours on round orbits last if they are about ten mutual Hill radii apart. */
#define HILL_RADII_APART 11.0

/* Keeps the orbits of light bodies apart too, for all that they are not round. */
#define LEAST_RATIO 1.25

double to_digits(double value, int digits) {
    double least = 1, unit = 1;
    for (int i = 1; i < digits; i++)
        least *= 10;
    if (value >= least) {
        while (value >= 10 * least * unit)
            unit *= 10;
        return floor(value / unit + 0.5) * unit;
    }
    while (value > 0 && value * unit < least)
        unit *= 10;
    return floor(value * unit + 0.5) / unit;
}

double stable_ratio(double masses, double central_mass) {
    double half_gap = 0.5 * HILL_RADII_APART * hill_share(masses, central_mass);
    return max_d((1 + half_gap) / (1 - half_gap), LEAST_RATIO);
}

planet_orbit orbit_at(double distance, double total_mass, double eccentricity, double tilt_max,
                      uint64_t *random) {
    distance = to_digits(distance, 5);
    planet_orbit orbit = {.semi_major_axis = distance,
                          .period = 2 * PI * distance * sqrt(distance / (GRAVITATION * total_mass)),
                          .eccentricity = floor(1e4 * eccentricity) / 1e4};
    orbit.inclination = floor(random_between(random, 0, 100 * tilt_max)) / 100;
    orbit.ascending_node = floor(random_between(random, 0, 3600)) / 10;
    orbit.periapsis_argument = floor(random_between(random, 0, 3600)) / 10;
    orbit.mean_anomaly = floor(random_between(random, 0, 3600)) / 10;
    return orbit;
}
