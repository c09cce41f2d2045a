/* A star lies somewhere between the stars at the two ends of its class. Its light follows from its
 * size and its heat. */
#include "core/outputs/systems/star.h"

const char *const planet_star_class_names[] = {"any", "O", "B", "A", "F", "G", "K", "M", NULL};

#define SUN_KELVINS 5772.0

/* Years: how long the Sun burns, and the oldest that a star with rocky planets is taken to be. */
#define SUN_LIFE 1e10
#define OLDEST 9e9

/* The hot end of each class, and then the cool end of the last. Masses and radii are in Suns. */
static const struct landmark {
    double mass, radius, kelvins;
    uint8_t color[3];
} landmarks[PLANET_STAR_CLASS_COUNT] = {
    {30, 9.5, 39000, {152, 176, 255}},   {16, 6.6, 30000, {160, 184, 255}},
    {2.1, 1.9, 10000, {200, 214, 255}},  {1.4, 1.55, 7500, {236, 238, 255}},
    {1.04, 1.1, 6000, {255, 244, 232}},  {0.8, 0.8, 5200, {255, 230, 196}},
    {0.45, 0.48, 3700, {255, 190, 124}}, {0.12, 0.15, 2850, {255, 150, 88}}};

/* Red dwarfs are the commonest in the sky, but would make most systems alike. */
static planet_star_class any_class(uint64_t *random) {
    static const double chances[] = {[PLANET_STAR_B] = 0.01, 0.05, 0.14, 0.27, 0.27};
    double luck = random_between(random, 0, 1);
    planet_star_class kind = PLANET_STAR_B;
    for (; kind < PLANET_STAR_M && luck >= chances[kind]; kind++)
        luck -= chances[kind];
    return kind;
}

static double between(double from, double to, double share) {
    return to_digits(from * portable_pow(to / from, share), 4);
}

planet_star star_of_class(planet_star_class kind, uint64_t random) {
    planet_star_class drawn = any_class(&random);
    planet_star star = {.kind = kind == PLANET_STAR_ANY ? drawn : kind};
    const struct landmark *hot = &landmarks[star.kind - PLANET_STAR_O], *cool = hot + 1;
    double share = random_between(&random, 0.02, 0.98),
           suns = between(hot->radius, cool->radius, share);
    star.mass = between(hot->mass, cool->mass, share);
    star.temperature = between(hot->kelvins, cool->kelvins, share);
    star.radius = to_digits(suns * SUN_RADIUS, 4);
    double heat = star.temperature / SUN_KELVINS;
    star.luminosity = to_digits(suns * suns * heat * heat * heat * heat, 4);
    for (int channel = 0; channel < 3; channel++)
        star.color[channel] = (uint8_t)mix(hot->color[channel], cool->color[channel], (float)share);
    double life = min_d(SUN_LIFE * star.mass / star.luminosity, OLDEST);
    star.age = to_digits(YEAR * life * random_between(&random, 0.3, 0.8), 3);
    star.habitable_zone[0] = to_digits(distance_for_light(&star, WARMEST_LIGHT), 5);
    star.habitable_zone[1] = to_digits(distance_for_light(&star, COLDEST_LIGHT), 5);
    star.frost_line = to_digits(distance_for_light(&star, FROST_LIGHT), 5);
    return star;
}

/* The time to lock grows as the sixth power of the distance, and falls as the square of the star's
 * mass. In the Sun's age it reaches a little past Mercury. */
double star_locking_reach(const planet_star *star) {
    return 0.42 * AU * cube_root(star->mass * sqrt(star->age / (4.6e9 * YEAR)));
}
