/* Cuts a mesh across its longest side, again and again, until every chunk is small enough. */
#include <stdlib.h>
#include <string.h>

#include "core/foundations/base/run.h"
#include "core/outputs/mesh/mesh.h"

typedef struct splitter {
    const planet_mesh *mesh;
    size_t max_vertices;
    uint32_t *triangles, *spare; /* a permutation, and room to reorder it */
    uint32_t *renumbered;        /* per vertex: its number in the current chunk plus 1, or 0 */
    uint32_t *sources;           /* the inverse of that */
    planet_mesh *chunks;
    size_t count, capacity;
} splitter;

static const uint32_t *corners_of(const splitter *self, size_t position) {
    return &self->mesh->indices[3 * (size_t)self->triangles[position]];
}

/* Numbers the vertices of a run of triangles in order of use, writing indices if asked. */
static size_t renumber(const splitter *self, size_t first, size_t count, uint32_t *indices) {
    size_t used = 0;
    for (size_t i = 0; i < 3 * count && !run_is_cancelled_at(i + 1); i++) {
        uint32_t vertex = corners_of(self, first + i / 3)[i % 3];
        if (!self->renumbered[vertex]) {
            self->sources[used++] = vertex;
            self->renumbered[vertex] = (uint32_t)used;
        }
        if (indices)
            indices[i] = self->renumbered[vertex] - 1;
    }
    for (size_t i = 0; i < used; i++)
        self->renumbered[self->sources[i]] = 0;
    return used;
}

static planet_status emit_chunk(splitter *self, size_t first, size_t count) {
    if (self->count == self->capacity) {
        size_t capacity = 2 * self->capacity + 16;
        planet_mesh *grown = realloc(self->chunks, capacity * sizeof *grown);
        if (!grown)
            return PLANET_NO_MEMORY;
        self->chunks = grown;
        self->capacity = capacity;
    }
    uint32_t *indices = planet_alloc(3 * count * sizeof *indices);
    planet_mesh *chunk = &self->chunks[self->count];
    if (!indices || mesh_gather(self->mesh, self->sources, renumber(self, first, count, indices),
                                chunk) != PLANET_OK) {
        free(indices);
        return PLANET_NO_MEMORY;
    }
    chunk->indices = indices;
    chunk->triangle_count = count;
    self->count++;
    return PLANET_OK;
}

/* Three times a triangle's centre. */
static double centre_on(const splitter *self, size_t position, size_t axis) {
    const float *xyz = self->mesh->streams[PLANET_STREAM_POSITION];
    const uint32_t *corners = corners_of(self, position);
    return (double)xyz[3 * (size_t)corners[0] + axis] + xyz[3 * (size_t)corners[1] + axis] +
           xyz[3 * (size_t)corners[2] + axis];
}

/* Moves the `wanted` triangles lowest on the longest axis to the front, keeping their order. */
static void partition(const splitter *self, size_t first, size_t count, size_t wanted) {
    enum { BINS = 512 };
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    size_t longest = 0;
    for (size_t i = first; i < first + count && !run_is_cancelled_at(i); i++)
        for (size_t axis = 0; axis < 3; axis++) {
            low[axis] = min_d(low[axis], centre_on(self, i, axis));
            high[axis] = max_d(high[axis], centre_on(self, i, axis));
        }
    for (size_t axis = 1; axis < 3; axis++)
        if (high[axis] - low[axis] > high[longest] - low[longest])
            longest = axis;
    double per_length = (BINS - 1) / max_d(high[longest] - low[longest], 1e-30);
    uint32_t filled[BINS] = {0};
    for (size_t i = first; i < first + count; i++) {
        if (run_is_cancelled_at(i - first))
            return;
        filled[(int)((centre_on(self, i, longest) - low[longest]) * per_length)]++;
    }
    int cut = 0;
    size_t from_cut = wanted, front = first, back = 0;
    for (; from_cut > filled[cut]; cut++)
        from_cut -= filled[cut];
    for (size_t i = first; i < first + count && !run_is_cancelled_at(i); i++) {
        int bin = (int)((centre_on(self, i, longest) - low[longest]) * per_length);
        bool taken = bin == cut && from_cut > 0;
        from_cut -= taken;
        if (bin < cut || taken)
            self->triangles[front++] = self->triangles[i];
        else
            self->spare[back++] = self->triangles[i];
    }
    memcpy(&self->triangles[front], self->spare, back * sizeof *self->spare);
}

static planet_status split_run(splitter *self, size_t first, size_t count) {
    size_t vertices = renumber(self, first, count, NULL);
    if (run_is_cancelled())
        return PLANET_CANCELLED;
    if (vertices <= self->max_vertices)
        return emit_chunk(self, first, count);
    /* Leave room for the vertices that the cuts will double. */
    size_t room = self->max_vertices - (size_t)min_d(4 * sqrt((double)self->max_vertices),
                                                     (double)self->max_vertices / 2);
    size_t chunks = divide_up(vertices, room);
    size_t wanted = divide_up(count * (chunks / 2), chunks);
    partition(self, first, count, wanted);
    planet_status status = split_run(self, first, wanted);
    return status == PLANET_OK ? split_run(self, first + wanted, count - wanted) : status;
}

planet_status planet_mesh_split(const planet_mesh *mesh, size_t max_vertices, planet_mesh **chunks,
                                size_t *count) {
    splitter self = {.mesh = mesh,
                     .max_vertices = max_vertices,
                     .triangles = planet_alloc(mesh->triangle_count * sizeof(uint32_t)),
                     .spare = planet_alloc(mesh->triangle_count * sizeof(uint32_t)),
                     .renumbered = calloc(mesh->vertex_count, sizeof(uint32_t)),
                     .sources = planet_alloc(mesh->vertex_count * sizeof(uint32_t))};
    planet_status status = max_vertices < 3 ? PLANET_INVALID : PLANET_NO_MEMORY;
    if (max_vertices >= 3 && self.triangles && self.spare && self.renumbered && self.sources) {
        for (size_t i = 0; i < mesh->triangle_count && !run_is_cancelled_at(i); i++)
            self.triangles[i] = (uint32_t)i;
        status = run_is_cancelled() ? PLANET_CANCELLED : split_run(&self, 0, mesh->triangle_count);
    }
    free(self.triangles);
    free(self.spare);
    free(self.renumbered);
    free(self.sources);
    *chunks = self.chunks;
    *count = self.count;
    return status;
}
