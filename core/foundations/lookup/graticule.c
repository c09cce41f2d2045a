#include "core/foundations/lookup/graticule.h"

#include <stdlib.h>

enum { ROWS = GRATICULE_ROWS, COLUMNS = GRATICULE_COLUMNS };

void graticule_places_init(graticule_places *self) {
    for (int row = 0; row < ROWS; row++) {
        const vec3 place = planet_direction(90 - (row + 0.5) * 180 / ROWS, 0);
        self->sine[row] = (float)place.y;
        self->cosine[row] = (float)place.x;
    }
    for (int column = 0; column < COLUMNS; column++) {
        const vec3 place = planet_direction(0, (column + 0.5) * 360 / COLUMNS - 180);
        self->x[column] = (float)place.x;
        self->z[column] = (float)place.z;
    }
}

void ring_blur(const float *ring, int count, float width, float *out) {
    int reach = (int)((width - 1) / 2);
    double ends = (width - 1) / 2 - (float)reach, sum = 0;
    for (int i = -reach; i <= reach; i++)
        sum += ring[(i + count) % count];
    for (int i = 0; i < count; i++) {
        double next = ring[(i + reach + 1) % count];
        out[i] = (float)((sum + ends * (ring[(i - reach - 1 + count) % count] + next)) / width);
        sum += next - ring[(i - reach + count) % count];
    }
}

/* A meridian and the one opposite make a ring. */
static size_t meridian_cell(int column, int step) {
    return (size_t)(step < ROWS ? step * COLUMNS + column
                                : (2 * ROWS - 1 - step) * COLUMNS + column + COLUMNS / 2);
}

void graticule_blur(graticule *self, float rows) {
    /* Two boxes of this width have that deviation. */
    float width = sqrtf(6 * rows * rows + 1), ring[COLUMNS], once[COLUMNS];
    graticule_places places;
    graticule_places_init(&places);
    for (size_t row = 0; row < ROWS; row++) {
        float across = min_f(width / places.cosine[row], COLUMNS);
        ring_blur(&self->cells[row * COLUMNS], COLUMNS, across, once);
        ring_blur(once, COLUMNS, across, &self->cells[row * COLUMNS]);
    }
    for (int column = 0; column < COLUMNS / 2; column++) {
        for (int step = 0; step < 2 * ROWS; step++)
            ring[step] = self->cells[meridian_cell(column, step)];
        ring_blur(ring, 2 * ROWS, width, once);
        ring_blur(once, 2 * ROWS, width, ring);
        for (int step = 0; step < 2 * ROWS; step++)
            self->cells[meridian_cell(column, step)] = ring[step];
    }
}

/* Each cell's nearest point of the coast is passed on to its neighbours. */
typedef struct coast_search {
    graticule_places places;
    struct nearest {
        float point[3], squared;
    } cells[GRATICULE_CELLS];
} coast_search;

static inline void offer(coast_search *self, size_t cell, vec3 point) {
    const vec3 apart = vec_sub(point, graticule_place(&self->places, cell));
    float squared = (float)vec_dot(apart, apart);
    if (squared >= self->cells[cell].squared)
        return;
    vec_store(self->cells[cell].point, point);
    self->cells[cell].squared = squared;
}

static inline size_t beside(size_t cell, size_t steps_east) {
    return cell - cell % COLUMNS + (cell + steps_east) % COLUMNS;
}

/* Says whether the coast runs between two cells. */
static bool seed_between(coast_search *self, const float *values, size_t a, size_t b) {
    if ((values[a] > 0) == (values[b] > 0))
        return false;
    const vec3 from = graticule_place(&self->places, a), to = graticule_place(&self->places, b),
               point = vec_step(from, vec_sub(to, from), values[a] / (values[a] - values[b]));
    offer(self, a, point);
    offer(self, b, point);
    return true;
}

static float seed_coast(coast_search *self, const float *values) {
    /* Further than any point of the sphere. */
    for (size_t cell = 0; cell < GRATICULE_CELLS; cell++)
        self->cells[cell] = (struct nearest){{9, 9, 9}, 4};
    double steps = 0;
    for (size_t cell = 0; cell < GRATICULE_CELLS; cell++) {
        steps += seed_between(self, values, cell, beside(cell, 1));
        if (cell + COLUMNS < GRATICULE_CELLS && seed_between(self, values, cell, cell + COLUMNS))
            steps += self->places.cosine[cell / COLUMNS];
    }
    /* A staircase is longer than its line. */
    return (float)(steps * GRATICULE_STEP * PI / 4);
}

static void sweep(coast_search *self, bool northward) {
    for (size_t i = 0; i < ROWS; i++) {
        size_t first = (northward ? ROWS - 1 - i : i) * COLUMNS,
               before = northward ? first + COLUMNS : first - COLUMNS;
        for (size_t column = 0; i > 0 && column < COLUMNS; column++)
            offer(self, first + column, vec_load(self->cells[before + column].point));
        /* Half as far again, to pass the date line. */
        for (size_t way = 1; way < COLUMNS; way += COLUMNS - 2)
            for (size_t step = 0, cell = first; step < COLUMNS * 3 / 2; step++) {
                const float *point = self->cells[cell].point;
                offer(self, cell = beside(cell, way), vec_load(point));
            }
    }
}

planet_status graticule_to_distance(graticule *self, float *length) {
    coast_search *search = planet_alloc(sizeof *search);
    if (!search)
        return PLANET_NO_MEMORY;
    graticule_places_init(&search->places);
    *length = seed_coast(search, self->cells);
    for (int pass = 0; pass < 3; pass++)
        sweep(search, pass % 2);
    for (size_t cell = 0; cell < GRATICULE_CELLS; cell++)
        self->cells[cell] =
            sqrtf(search->cells[cell].squared) * (self->cells[cell] > 0 ? 1.0F : -1.0F);
    free(search);
    return PLANET_OK;
}

static float along_row(const graticule *self, int row, double column) {
    const float *cells = &self->cells[(size_t)row * COLUMNS];
    int left = (int)column;
    return mix(cells[left % COLUMNS], cells[(left + 1) % COLUMNS], (float)(column - left));
}

float graticule_read(const graticule *self, double lat, double lon) {
    double down = (90 - lat) * (ROWS / 180.0) - 0.5,
           column = (lon + 180) * (COLUMNS / 360.0) - 0.5 + COLUMNS;
    if (down >= 0 && down < ROWS - 1)
        return mix(along_row(self, (int)down, column), along_row(self, (int)down + 1, column),
                   (float)(down - (int)down));
    int row = down < 0 ? 0 : ROWS - 1;
    const float *cells = &self->cells[(size_t)row * COLUMNS];
    float pole =
        0.25F * (cells[0] + cells[COLUMNS / 4] + cells[COLUMNS / 2] + cells[COLUMNS * 3 / 4]);
    return mix(along_row(self, row, column), pole, 2 * (float)fabs(down - row));
}
