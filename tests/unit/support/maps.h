/* Planets from images that the tests paint. */
#ifndef TESTS_UNIT_SUPPORT_MAPS_H
#define TESTS_UNIT_SUPPORT_MAPS_H

#include "tests/unit/support/lands.h"

/* Equirectangular. `paint` gives 0 to 1. */
planet_image *painted_image(int width, double (*paint)(double lat, double lon));

/* An earth of true size under a height map that replaces it, with `low` and `high` both 0 for none.
 */
planet_recipe mapped_recipe(const planet_image *image, double low, double high, int seed);

/* The nth of `count` even places. */
vec3 even_place(size_t number, size_t count);

#endif
