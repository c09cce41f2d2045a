#include "core/sphere/cap_index.h"

#include <stdlib.h>

int cap_index_size_for(const cap *caps, size_t count) {
    double squares = 1e-12;
    for (size_t i = 0; i < count; i++)
        squares += caps[i].radius * caps[i].radius;
    return (int)clamp_d(2.5 / sqrt(squares / (double)(count + 1)), 4,
                        min_d(128, 24 + 2 * sqrt((double)count)));
}

static size_t cell_count(const cap_index *self) {
    return 6 * (size_t)self->size * (size_t)self->size;
}

/* The columns or rows between the two planes through the face's other axis that touch the cap. */
static bool find_lines(int size, double depth, double along, double sine, int lines[2]) {
    double low = -1, high = 1, squares = depth * depth - sine * sine;
    if (depth > 0 && squares > 1e-9) {
        double spread = sine * sqrt(along * along + squares);
        low = (along * depth - spread) / squares;
        high = (along * depth + spread) / squares;
    }
    lines[0] = cube_line_at(size, clamp_d(low - 1e-9, -1, 1));
    lines[1] = cube_line_at(size, clamp_d(high + 1e-9, -1, 1));
    return low <= 1 + 1e-9 && high >= -1 - 1e-9;
}

/* Counts the cap in its cells; with `items`, lists it there instead, from the back. */
static void enter(const cap_index *self, const cap *patch, uint32_t number, uint32_t *items) {
    double radius = patch->radius,
           sine = radius < 1.41 ? radius * sqrt(1 - radius * radius / 4) : 1;
    for (planet_face face = 0; face < PLANET_FACE_COUNT; face++) {
        const cube_face *axes = &cube_faces[face];
        double depth = vec_dot(patch->centre, axes->centre);
        int columns[2], rows[2];
        /* No point of a face has a depth under 0.577. */
        if (depth + radius < 0.57 ||
            !find_lines(self->size, depth, vec_dot(patch->centre, axes->right), sine, columns) ||
            !find_lines(self->size, depth, vec_dot(patch->centre, axes->down), sine, rows))
            continue;
        for (int row = rows[0]; row <= rows[1]; row++)
            for (int column = columns[0]; column <= columns[1]; column++) {
                uint32_t *start =
                    &self->starts[((int)face * self->size + row) * self->size + column];
                if (items)
                    items[--*start] = number;
                else
                    ++*start;
            }
    }
}

planet_status cap_index_build(cap_index *self, int size, const cap *caps, size_t count,
                              const noise_kernel *kernel) {
    *self = (cap_index){.kernel = kernel, .size = size};
    self->starts = calloc(cell_count(self) + 1, sizeof *self->starts);
    if (!self->starts)
        return PLANET_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        enter(self, &caps[i], 0, NULL);
    for (size_t cell = 1; cell <= cell_count(self); cell++)
        self->starts[cell] += self->starts[cell - 1];
    self->items = planet_alloc(self->starts[cell_count(self)] * sizeof *self->items);
    if (!self->items)
        return PLANET_NO_MEMORY;
    for (size_t i = count; i-- > 0;)
        enter(self, &caps[i], (uint32_t)i, self->items);
    return PLANET_OK;
}

void cap_index_release(cap_index *self) {
    free(self->starts);
    free(self->items);
}

size_t cap_index_bytes(const cap_index *self) {
    return self->starts ? (cell_count(self) + self->starts[cell_count(self)]) * sizeof(uint32_t)
                        : 0;
}

void cap_index_find(const cap_index *self, const direction_batch *points, cap_list *out) {
    cube_places places;
    self->kernel->place_on_cube(self->size, points, &places);
    for (size_t i = 0; i < points->count; i++) {
        const uint32_t *start = &self->starts[cube_cell_of(self->size, &places, i)];
        out[i] = (cap_list){self->items + start[0], self->items + start[1]};
    }
}
