/* The cover at sets of places. Lengths are metres at Earth's size. */
#ifndef TESTS_UNIT_SUPPORT_COVERS_H
#define TESTS_UNIT_SUPPORT_COVERS_H

#include "tests/unit/support/lands.h"

typedef struct plot {
    vec3 up;
    float cover[PLANET_COVER_COUNT];
    float height, slope, temperature, summer, moisture, banks, wet;
    uint8_t color[3], biome, water;
} plot;

typedef struct plots {
    plot *each;
    size_t count;
} plots;

#define FOR_PLOTS(here, list) \
    for (plot * (here) = (list).each; (here) < (list).each + (list).count; (here)++)

/* Fills in the rest from `up`. */
void read_plots(const planet_field *field, plots list, double spacing);

/* Evenly over the planet, as seen from orbit. */
plots plots_everywhere(const planet_field *field);

/* A square of `side` each way, row by row. */
plots plots_round(const planet_field *field, vec3 centre, int side, double apart, double spacing);

/* The dry one that scores highest. */
vec3 best_plot(plots list, double (*score)(const plot *here));

/* Lengthens the seed until the planet has more than the fringe of a desert. */
const planet_field *field_with_deserts(planet_recipe recipe);

double plant_share(const plot *here);

#endif
