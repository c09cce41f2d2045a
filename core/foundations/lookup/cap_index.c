#include "core/foundations/lookup/cap_index.h"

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

typedef struct index_job {
    cap_index *index;
    const cap *caps;
    size_t count;
} index_job;

/* Counts each cap in its cells; once there are items, lists it there instead, from the back. */
static planet_status enter_face(void *data, size_t face) {
    const index_job *job = data;
    const cube_face *axes = &cube_faces[face];
    int size = job->index->size;
    uint32_t *items = job->index->items,
             *starts = job->index->starts + face * (size_t)size * (size_t)size;
    for (size_t number = job->count; number-- > 0;) {
        const cap *patch = &job->caps[number];
        double radius = patch->radius, depth = vec_dot(patch->centre, axes->centre);
        /* No point of a face has a depth under 0.577. */
        if (depth + radius < 0.57)
            continue;
        double sine = radius < 1.41 ? radius * sqrt(1 - radius * radius / 4) : 1;
        int columns[2], rows[2];
        if (!find_lines(size, depth, vec_dot(patch->centre, axes->right), sine, columns) ||
            !find_lines(size, depth, vec_dot(patch->centre, axes->down), sine, rows))
            continue;
        for (int row = rows[0]; row <= rows[1]; row++)
            for (int column = columns[0]; column <= columns[1]; column++) {
                uint32_t *start = &starts[row * size + column];
                if (items)
                    items[--*start] = (uint32_t)number;
                else
                    ++*start;
            }
    }
    return PLANET_OK;
}

planet_status cap_index_build(cap_index *self, int size, const cap *caps, size_t count,
                              const noise_kernel *kernel, const planet_runner *runner) {
    *self = (cap_index){.kernel = kernel, .size = size};
    self->starts = calloc(cell_count(self) + 1, sizeof *self->starts);
    index_job job = {self, caps, count};
    planet_status status =
        self->starts ? planet_run(runner, PLANET_FACE_COUNT, enter_face, &job) : PLANET_NO_MEMORY;
    if (status != PLANET_OK)
        return status;
    for (size_t cell = 1; cell <= cell_count(self); cell++)
        self->starts[cell] += self->starts[cell - 1];
    self->items = planet_alloc(self->starts[cell_count(self)] * sizeof *self->items);
    return self->items ? planet_run(runner, PLANET_FACE_COUNT, enter_face, &job) : PLANET_NO_MEMORY;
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
