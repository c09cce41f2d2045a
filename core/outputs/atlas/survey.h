/* The planet on a grid of latitude and longitude, from which the atlas is drawn. Its outer nodes
 * lie on the date line and the poles, so that shapes on it are already cut as GeoJSON wants. */
#ifndef CORE_OUTPUTS_ATLAS_SURVEY_H
#define CORE_OUTPUTS_ATLAS_SURVEY_H

#include "core/field/field.h"
#include "core/foundations/base/earth.h"

/* Rows run from the north pole to the south, and columns east from longitude -180. */
enum {
    NODES_A_DEGREE = 3,
    COLUMNS = 360 * NODES_A_DEGREE,
    ROWS = 180 * NODES_A_DEGREE + 1,
    NODE_COUNT = COLUMNS * ROWS
};

/* Radians between rows: 37 km at Earth's size. */
#define NODE_GAP (DEGREE / NODES_A_DEGREE)

/* At which nodes are sampled. It is a little coarser than their gap, so that they need only the
 * valleys that the world holds: the next finer ones would treble the time. */
#define NODE_SPACING (1.1 * NODE_GAP)

/* Kilometres in a radian, at Earth's size. */
#define KILOMETRES (EARTH_RADIUS / 1000.0)

typedef struct survey {
    planet_field field;         /* the planet at its real size, so that the radius moves nothing */
    float heights[NODE_COUNT];  /* of the ground, or of a lake over it */
    uint8_t waters[NODE_COUNT]; /* a water_kind; rivers count as land */
    uint32_t top;               /* the highest node */
    double row_sines[ROWS], row_cosines[ROWS], column_sines[COLUMNS], column_cosines[COLUMNS];
} survey;

/* Release *out with free(), whatever this returns. */
planet_status survey_create(const planet_field *field, const planet_runner *runner, survey **out);

/* Any column will do. */
static inline uint32_t node_at(int row, int column) {
    column += column < 0 ? COLUMNS : column >= COLUMNS ? -COLUMNS : 0;
    return (uint32_t)(row * COLUMNS + column);
}

static inline bool is_sea(const survey *self, uint32_t node) {
    return self->waters[node] == WATER_SEA;
}

static inline vec3 node_direction(const survey *self, uint32_t node) {
    uint32_t row = node / COLUMNS, column = node % COLUMNS;
    return (vec3){self->row_cosines[row] * self->column_cosines[column], self->row_sines[row],
                  -self->row_cosines[row] * self->column_sines[column]};
}

/* Steradians. */
static inline float node_area(const survey *self, uint32_t node) {
    return (float)(self->row_cosines[node / COLUMNS] * (NODE_GAP * NODE_GAP));
}

/* The four nodes round a direction. */
void nodes_round(vec3 direction, uint32_t out[4]);

#endif
