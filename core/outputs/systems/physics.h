/* Constants and laws that stars, planets and moons share. */
#ifndef CORE_OUTPUTS_SYSTEMS_PHYSICS_H
#define CORE_OUTPUTS_SYSTEMS_PHYSICS_H

#include "core/foundations/base/earth.h"
#include "core/foundations/base/random.h"

/* SI units. */
#define GRAVITATION 6.6743e-11
#define SUN_MASS 1.98847e30
#define SUN_RADIUS 6.957e8
#define EARTH_MASS 5.9722e24
#define JUPITER_MASS (317.8 * EARTH_MASS)
#define JUPITER_RADIUS 6.9911e7
#define AU 1.495978707e11
#define HOUR 3600.0
#define YEAR 3.15576e7

/* Sunlight, where Earth's is 1, at the edges of the habitable zone and where ice begins to last. */
#define WARMEST_LIGHT 1.12
#define COLDEST_LIGHT 0.88
#define FROST_LIGHT 0.137

/* Short numbers make short ids. `value` is not below 0. */
double to_digits(double value, int digits);

/* Evenly on a logarithmic scale. */
static inline double random_scale(uint64_t *random, double low, double high) {
    return low * portable_pow(high / low, random_between(random, 0, 1));
}

static inline bool by_chance(uint64_t *random, double chance) {
    return random_between(random, 0, 1) < chance;
}

static inline double cube_root(double x) {
    return portable_pow(x, 1.0 / 3);
}

static inline double distance_for_light(const planet_star *star, double sunlight) {
    return AU * sqrt(star->luminosity / sunlight);
}

static inline double light_at(const planet_star *star, double distance) {
    return star->luminosity * (AU / distance) * (AU / distance);
}

/* The Hill radius, as a share of the distance from the centre that a mass goes round. */
static inline double hill_share(double mass, double central_mass) {
    return cube_root(mass / (3 * central_mass));
}

/* The least ratio of two neighbours' distances, given the sum of their masses. */
double stable_ratio(double masses, double central_mass);

/* By Kepler's third law, with random angles. */
planet_orbit orbit_at(double distance, double total_mass, double eccentricity, double tilt_max,
                      uint64_t *random);

#endif
