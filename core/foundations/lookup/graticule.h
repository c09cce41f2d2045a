/* Numbers on a fixed grid of latitude and longitude, for working out what an image shows. Row 0 is
 * the northmost, and column 0 starts at the date line. */
#ifndef CORE_FOUNDATIONS_LOOKUP_GRATICULE_H
#define CORE_FOUNDATIONS_LOOKUP_GRATICULE_H

#include "core/foundations/base/batch.h"

enum {
    GRATICULE_ROWS = 256,
    GRATICULE_COLUMNS = 2 * GRATICULE_ROWS,
    GRATICULE_CELLS = GRATICULE_ROWS * GRATICULE_COLUMNS
};

/* Radians from one row to the next. */
#define GRATICULE_STEP (PI / GRATICULE_ROWS)

typedef struct graticule {
    float cells[GRATICULE_CELLS];
} graticule;

/* The cells' middles. */
typedef struct graticule_places {
    float sine[GRATICULE_ROWS], cosine[GRATICULE_ROWS];
    float x[GRATICULE_COLUMNS], z[GRATICULE_COLUMNS]; /* on the equator */
} graticule_places;

void graticule_places_init(graticule_places *self);

static inline vec3 graticule_place(const graticule_places *self, size_t cell) {
    size_t row = cell / GRATICULE_COLUMNS, column = cell % GRATICULE_COLUMNS;
    return (vec3){self->cosine[row] * self->x[column], self->sine[row],
                  self->cosine[row] * self->z[column]};
}

/* By a deviation of about this many rows, over the same distance at every latitude. */
void graticule_blur(graticule *self, float rows);

/* Turns values that are above 0 on land into radians from the coast, negative at sea. Sets *length
 * to the coast's radians. */
planet_status graticule_to_distance(graticule *self, float *length);

/* Bilinear, with one value at each pole. */
float graticule_read(const graticule *self, double lat, double lon);

/* The mean over `width` cells round each of a ring of them. `width` is from 1 to `count`, and need
 * not be whole. */
void ring_blur(const float *ring, int count, float width, float *out);

#endif
