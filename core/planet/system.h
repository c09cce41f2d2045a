/* Star systems, whose bodies are recipes of edition 2 or later. Part of planet.h.
 *
 * Units are SI, and angles degrees, unless they are said to be Suns or Earths. */
#ifndef CORE_PLANET_SYSTEM_H
#define CORE_PLANET_SYSTEM_H

enum { PLANET_SYSTEM_PLANETS_MAX = 12, PLANET_MOONS_MAX = 5, PLANET_ASTEROIDS = 3 };

typedef enum planet_star_class {
    PLANET_STAR_ANY,
    PLANET_STAR_O,
    PLANET_STAR_B,
    PLANET_STAR_A,
    PLANET_STAR_F,
    PLANET_STAR_G,
    PLANET_STAR_K,
    PLANET_STAR_M,
    PLANET_STAR_CLASS_COUNT
} planet_star_class;

extern const char *const planet_star_class_names[PLANET_STAR_CLASS_COUNT + 1];

typedef struct planet_star {
    planet_name name;
    planet_star_class kind;
    double mass, luminosity; /* Suns */
    double radius, temperature /* kelvins */, age;
    double habitable_zone[2], frost_line;
    uint8_t color[3]; /* sRGB */
} planet_star;

/* A planet's is measured from the system's plane, and a moon's from its planet's equator. */
typedef struct planet_orbit {
    double semi_major_axis, period, eccentricity;
    double inclination, ascending_node, periapsis_argument;
    double mean_anomaly; /* at time 0 */
} planet_orbit;

typedef enum planet_body_kind {
    PLANET_BODY_ROCKY,
    PLANET_BODY_ICY,
    PLANET_BODY_ICE_GIANT,
    PLANET_BODY_GAS_GIANT,
    PLANET_BODY_ASTEROID,
    PLANET_BODY_KIND_COUNT
} planet_body_kind;

extern const char *const planet_body_kind_names[PLANET_BODY_KIND_COUNT];

typedef struct planet_body {
    planet_name name;
    planet_body_kind kind;
    planet_recipe recipe; /* with its radius, air, tilt and spin; it points only to constants */
    planet_orbit orbit;
    double mass, gravity;
    double sunlight;        /* Earths; the recipe's stops at its limit */
    double rotation_period; /* against the stars */
    bool locked;            /* one side faces what it orbits */
    bool habitable, rings;
} planet_body;

typedef struct planet_family {
    planet_body planet, moons[PLANET_MOONS_MAX]; /* from the inside out, like the rest */
    size_t moon_count;
} planet_family;

typedef struct planet_belt {
    planet_name name;
    double inner_radius, outer_radius;
    planet_body asteroids[PLANET_ASTEROIDS]; /* its largest */
} planet_belt;

typedef struct planet_system {
    planet_star star;
    planet_family families[PLANET_SYSTEM_PLANETS_MAX];
    size_t planet_count;
    planet_belt belt;
} planet_system;

typedef struct planet_system_spec {
    const char *seed;
    int edition;
    planet_star_class star;
    int planets;    /* 0 leaves it to the seed */
    bool habitable; /* one planet must be */
} planet_system_spec;

/* Builds no world. Release *out with free(). */
planet_status planet_system_create(const planet_system_spec *spec, planet_system **out);

#endif
