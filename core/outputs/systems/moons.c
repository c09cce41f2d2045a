/* Moons lie between the planet's rings and a third of its Hill radius, beyond which the star would
 * draw them off. A giant's share about a ten-thousandth of its mass. A rocky planet has one large
 * moon or a pair of captured rocks, or none. */
#include "core/outputs/systems/moons.h"

#include "core/outputs/systems/bodies.h"

#define FURTHEST_IN_HILL_RADII (1.0 / 3)
#define ECCENTRICITY_MAX 0.03

/* Kilograms: anything lighter is not pulled round. */
#define LIGHTEST_BALL 1e20

/* Planet radii within which tides may melt a rocky moon of a gas giant. */
#define TIDAL_REACH 7.0

typedef struct brood {
    size_t count;
    double lightest, heaviest; /* shares of the planet's mass */
    double first;              /* planet radii */
} brood;

static brood brood_of(const planet_body *planet, uint64_t *random) {
    double luck = random_between(random, 0, 1), out = random_scale(random, 1, 1.7);
    if (planet->kind == PLANET_BODY_GAS_GIANT)
        return (brood){2 + (size_t)(luck * (PLANET_MOONS_MAX - 1)), 8e-6, 9e-5, 5 * out};
    if (planet->kind == PLANET_BODY_ICE_GIANT)
        return (brood){1 + (size_t)(luck * 4), 8e-6, 9e-5, 5 * out};
    /* Tides would have dragged a moon down onto a planet that turns so slowly. */
    if (planet->locked || luck < 0.35)
        return (brood){0};
    return luck < 0.8 ? (brood){1, 2e-3, 2e-2, 28 * out} : (brood){2, 1e-9, 1e-7, 4 * out};
}

void moons_add(planet_family *self, const planet_star *star, uint64_t random) {
    const planet_body *planet = &self->planet;
    const brood wanted = brood_of(planet, &random);
    double nearest_star = planet->orbit.semi_major_axis * (1 - planet->orbit.eccentricity),
           furthest = FURTHEST_IN_HILL_RADII * nearest_star *
                      hill_share(planet->mass, star->mass * SUN_MASS) / (1 + ECCENTRICITY_MAX),
           distance = wanted.first * planet->recipe.radius;
    for (size_t i = 0; i < wanted.count; i++) {
        planet_body *moon = &self->moons[i];
        double mass =
            to_digits(planet->mass * random_scale(&random, wanted.lightest, wanted.heaviest), 4);
        if (i > 0)
            distance *= max_d(stable_ratio(mass + moon[-1].mass, planet->mass), 1.5) *
                        random_scale(&random, 1.02, 1.35);
        if (distance > furthest)
            return;
        bool molten = by_chance(&random, 0.6) && planet->kind == PLANET_BODY_GAS_GIANT &&
                      distance < TIDAL_REACH * planet->recipe.radius,
             icy = by_chance(&random, 0.7) && planet->sunlight < FROST_LIGHT && !molten;
        double eccentricity = random_between(&random, 0, ECCENTRICITY_MAX);
        *moon = (planet_body){.kind = mass < LIGHTEST_BALL ? PLANET_BODY_ASTEROID
                                      : icy                ? PLANET_BODY_ICY
                                                           : PLANET_BODY_ROCKY,
                              .orbit =
                                  orbit_at(distance, planet->mass + mass, eccentricity, 2, &random),
                              .mass = mass,
                              .sunlight = planet->sunlight,
                              .locked = true};
        body_flesh_out(moon, planet->recipe.edition, true, molten, random_next(&random));
        self->moon_count++;
    }
}
