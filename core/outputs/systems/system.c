/* Lays out a system from one anchor, a rocky planet in or near the habitable zone. Planets are
 * added inwards and outwards from it, each at least a stable distance from the last. Those inside
 * the frost line are rock; the first beyond it are gas giants, and then come ice giants and balls
 * of ice. A belt is left where rock gives way to ice. */
#include <stdlib.h>
#include <string.h>

#include "core/outputs/names/names.h"
#include "core/outputs/systems/bodies.h"
#include "core/outputs/systems/moons.h"
#include "core/outputs/systems/star.h"

/* The chance that the anchor is habitable although that was not asked for. */
#define HOME_CHANCE 0.35

/* A belt's outer radius over its inner one, and the Hill radii that a planet sweeps clear. */
#define BELT_WIDTH 1.35
#define SWEPT_HILL_RADII 4.0

/* An eccentricity is at most this share of the gap to the nearer neighbour, and this much. */
#define ECCENTRIC_SHARE 0.15
#define ECCENTRICITY_MAX 0.08

/* Of a star's mass. Heavier giants would need too much room. */
#define HEAVIEST_SHARE 1.3e-3

/* Metres, for a star of a kilogram: a little beyond the Roche limit of the lightest rock. */
#define ROCHE_REACH 0.11

typedef struct slot {
    planet_body_kind kind;
    double mass, distance;
} slot;

typedef struct layout {
    const planet_star *star;
    double star_mass;
    uint64_t random;
    slot slots[PLANET_SYSTEM_PLANETS_MAX];
    size_t count, rocky; /* the rocky ones come first */
    double belt;         /* its inner radius */
} layout;

static double earths(layout *self, double least, double most) {
    return to_digits(EARTH_MASS * random_scale(&self->random, least, most), 4);
}

static double ratio_between(layout *self, const slot *first, const slot *second) {
    return max_d(stable_ratio(first->mass + second->mass, self->star_mass), 1.35) *
           random_scale(&self->random, 1.02, 1.35);
}

/* How far a planet keeps a belt off, as a share of its own distance. */
static double swept_share(const layout *self, const slot *planet) {
    return ECCENTRICITY_MAX + 0.04 + SWEPT_HILL_RADII * hill_share(planet->mass, self->star_mass);
}

static void place_rocky(layout *self, size_t wanted, bool home) {
    bool cold_neighbour = by_chance(&self->random, 0.6) && wanted > 2;
    size_t anchor = wanted - 1 - cold_neighbour;
    slot *slots = self->slots;
    slots[anchor].mass =
        home ? earths(self, LIGHTEST_HOME * 1.2, HEAVIEST_HOME * 0.8) : earths(self, 0.1, 4);
    double light = home ? random_between(&self->random, COLDEST_LIGHT + 0.04, WARMEST_LIGHT - 0.08)
                        : random_scale(&self->random, 0.55, 2.2);
    slots[anchor].distance = distance_for_light(self->star, light);
    for (size_t i = anchor; i-- > 0;) {
        slots[i].mass = earths(self, 0.04, 4);
        slots[i].distance = slots[i + 1].distance / ratio_between(self, &slots[i], &slots[i + 1]);
    }
    if (cold_neighbour) {
        slots[anchor + 1].mass = earths(self, 0.06, 1.2);
        slots[anchor + 1].distance =
            slots[anchor].distance * ratio_between(self, &slots[anchor], &slots[anchor + 1]);
    }
    /* Those that a dense star would tear up are left for the outer system to replace. */
    size_t torn = 0;
    while (torn < anchor && slots[torn].distance < ROCHE_REACH * cube_root(self->star_mass))
        torn++;
    self->count = self->rocky = wanted - torn;
    memmove(slots, slots + torn, self->count * sizeof *slots);
}

/* Small stars have too little gas round them for many gas giants. */
static slot outer_planet(layout *self, size_t rank) {
    double luck = random_between(&self->random, 0, 1),
           gas = min_d(self->star->mass, 1) * (rank == 0   ? 0.95
                                               : rank == 1 ? 0.65
                                                           : 0.1),
           most = min_d(HEAVIEST_SHARE * self->star_mass / EARTH_MASS, 900);
    if (luck < gas)
        return (slot){PLANET_BODY_GAS_GIANT, earths(self, 50, rank ? max_d(most / 3, 50) : most),
                      0};
    if (luck < gas + (1 - gas) * (rank < 3 ? 0.6 : 0.3))
        return (slot){PLANET_BODY_ICE_GIANT, earths(self, 8, 22), 0};
    return (slot){PLANET_BODY_ICY, earths(self, 0.004, 0.6), 0};
}

static void place_outer(layout *self, size_t total) {
    const slot *last = &self->slots[self->count - 1];
    self->belt =
        max_d(last->distance * (1 + swept_share(self, last)) * 1.08, 0.7 * self->star->frost_line);
    for (; self->count < total; last++) {
        slot next = outer_planet(self, self->count - self->rocky);
        next.distance = last->distance * ratio_between(self, last, &next);
        if (self->count == self->rocky)
            next.distance =
                max_d(next.distance, self->belt * BELT_WIDTH / (1 - swept_share(self, &next)));
        self->slots[self->count++] = next;
    }
}

static double eccentricity_of(layout *self, size_t i) {
    double most = ECCENTRICITY_MAX;
    for (size_t outer = i ? i : 1; outer <= i + 1 && outer < self->count; outer++)
        most = min_d(most, ECCENTRIC_SHARE *
                               (1 - self->slots[outer - 1].distance / self->slots[outer].distance));
    return random_between(&self->random, 0, most);
}

static planet_body body_in(layout *self, const slot *place, double eccentricity, double tilt_max,
                           int edition) {
    bool locked =
        place->distance < star_locking_reach(self->star) && place->kind == PLANET_BODY_ROCKY;
    /* The tides that lock a planet also round its orbit. */
    planet_body made = {.kind = place->kind,
                        .orbit = orbit_at(place->distance, self->star_mass + place->mass,
                                          locked ? eccentricity / 8 : eccentricity, tilt_max,
                                          &self->random),
                        .mass = place->mass,
                        .locked = locked};
    made.sunlight = to_digits(light_at(self->star, made.orbit.semi_major_axis), 3);
    body_flesh_out(&made, edition, false, false, random_next(&self->random));
    return made;
}

static void fill_belt(layout *self, int edition, planet_belt *belt) {
    belt->inner_radius = to_digits(self->belt, 4);
    belt->outer_radius = to_digits(self->belt * BELT_WIDTH, 4);
    for (int i = 0; i < PLANET_ASTEROIDS; i++) {
        double across = (i + random_between(&self->random, 0.4, 0.6)) / PLANET_ASTEROIDS;
        const slot place = {PLANET_BODY_ASTEROID, earths(self, 2e-7, 1.5e-5),
                            self->belt * (1 + (BELT_WIDTH - 1) * across)};
        belt->asteroids[i] =
            body_in(self, &place, random_between(&self->random, 0, 0.03), 9, edition);
    }
}

static planet_status give_names(planet_system *self, uint64_t seed) {
    name_book book;
    planet_status status = name_book_open(
        &book, seed, SHELF_LANDMASSES,
        2 + PLANET_ASTEROIDS + (size_t)PLANET_SYSTEM_PLANETS_MAX * (1 + PLANET_MOONS_MAX));
    if (status == PLANET_OK) {
        int language = name_book_language(&book, (vec3){0, 1, 0});
        uint64_t key = 0;
        self->star.name = name_book_give(&book, language, key++);
        const planet_name belt = name_book_give(&book, language, key++);
        self->belt.name = name_between("", &belt, " Belt");
        for (size_t i = 0; i < PLANET_ASTEROIDS; i++)
            self->belt.asteroids[i].name = name_book_give(&book, language, key++);
        for (planet_family *each = self->families; each < self->families + self->planet_count;
             each++) {
            each->planet.name = name_book_give(&book, language, key++);
            for (size_t i = 0; i < each->moon_count; i++)
                each->moons[i].name = name_book_give(&book, language, key++);
        }
    }
    name_book_close(&book);
    return status;
}

static bool spec_is_valid(const planet_system_spec *spec) {
    return spec->seed && spec->edition >= 2 && spec->edition <= PLANET_EDITION_LATEST &&
           spec->star < PLANET_STAR_CLASS_COUNT && spec->planets >= 0 &&
           spec->planets <= PLANET_SYSTEM_PLANETS_MAX;
}

planet_status planet_system_create(const planet_system_spec *spec, planet_system **out) {
    *out = NULL;
    if (!spec_is_valid(spec))
        return PLANET_INVALID;
    planet_system *made = calloc(1, sizeof *made);
    if (!made)
        return PLANET_NO_MEMORY;
    uint64_t seed = seed_named(seed_named(0, "system"), spec->seed);
    made->star = star_of_class(spec->star, seed_named(seed, "star"));
    layout plan = {.star = &made->star,
                   .star_mass = made->star.mass * SUN_MASS,
                   .random = seed_numbered(seed, made->star.kind)};
    double drawn = random_between(&plan.random, 4, 10),
           rocky_share = random_between(&plan.random, 0.4, 0.62);
    made->planet_count = spec->planets ? (size_t)spec->planets : (size_t)drawn;
    /* The hottest stars die before life can begin. */
    bool home = by_chance(&plan.random, made->star.kind > PLANET_STAR_B ? HOME_CHANCE : 0);
    place_rocky(&plan, (size_t)max_d(rocky_share * (double)made->planet_count + 0.5, 1),
                home || spec->habitable);
    place_outer(&plan, made->planet_count);
    for (size_t i = 0; i < made->planet_count; i++) {
        made->families[i].planet =
            body_in(&plan, &plan.slots[i], eccentricity_of(&plan, i), 3, spec->edition);
        moons_add(&made->families[i], &made->star, random_next(&plan.random));
    }
    fill_belt(&plan, spec->edition, &made->belt);
    planet_status status = give_names(made, seed);
    if (status == PLANET_OK)
        *out = made;
    else
        free(made);
    return status;
}
