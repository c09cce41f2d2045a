#include "core/foundations/lookup/voronoi.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/foundations/sphere/grid.h"

static int hex_resolution(int count) {
    return max_i((int)(sqrt(max_i(count - 2, 0) / 10.0) + 0.5), 1);
}

size_t planet_lattice_cells(planet_lattice lattice, int count) {
    return (size_t)(lattice == PLANET_LATTICE_HEX
                        ? 10 * hex_resolution(count) * hex_resolution(count) + 2
                        : count);
}

/* An icosphere's vertices: all hexagons but for twelve pentagons. */
static planet_status place_hexagons(voronoi *self, int count) {
    sphere_grid grid = {0};
    planet_status status = grid_init(&grid, &(planet_grid){.resolution = hex_resolution(count)});
    for (size_t first = 0; status == PLANET_OK && first < self->count; first += BATCH) {
        direction_batch points;
        grid_directions(&grid, first, min_size(BATCH, self->count - first), &points);
        for (size_t i = 0; i < points.count; i++)
            self->centres[first + i] = batch_get(&points, i);
    }
    grid_release(&grid);
    return status;
}

/* A sunflower spiral about a random axis, shaken until its arms no longer show. */
static void place_scattered(voronoi *self, uint64_t seed) {
    vec3 axis = random_direction(&seed), first = random_heading(&seed, axis),
         second = vec_cross(axis, first);
    for (size_t i = 0; i < self->count; i++) {
        double along = 1 - (2.0 * (double)i + 1) / (double)self->count,
               ring = sqrt(1 - along * along), sine, cosine;
        sin_cos_degrees(137.50776405003785 * (double)i, &sine, &cosine);
        vec3 place =
            vec_step(vec_step(vec_scale(axis, along), first, ring * cosine), second, ring * sine);
        vec3 heading = random_heading(&seed, place);
        self->centres[i] = vec_unit(vec_step(
            place, heading, min_d(0.42 * self->pitch, 0.25) * sqrt(random_between(&seed, 0, 1))));
    }
}

planet_status voronoi_init(voronoi *self, planet_lattice lattice, int count, uint64_t seed) {
    self->count = planet_lattice_cells(lattice, count);
    self->pitch = sqrt(4 * PI / (double)self->count);
    self->centres = planet_alloc(self->count * sizeof *self->centres);
    if (!self->centres)
        return PLANET_NO_MEMORY;
    if (lattice == PLANET_LATTICE_HEX)
        return place_hexagons(self, count);
    place_scattered(self, seed);
    return PLANET_OK;
}

planet_status voronoi_index(const voronoi *self, double pitches, const noise_kernel *kernel,
                            cap_index *out) {
    cap *caps = planet_alloc(self->count * sizeof *caps);
    if (!caps)
        return PLANET_NO_MEMORY;
    for (size_t i = 0; i < self->count; i++)
        caps[i] = (cap){self->centres[i], pitches * self->pitch};
    planet_status status = cap_index_build(out, (int)clamp_d(1.6 / self->pitch, 8, 128), caps,
                                           self->count, kernel, NULL);
    free(caps);
    return status;
}

/* The same bits whichever of the three, counter-clockwise, asks. */
static vec3 corner_of(const voronoi *self, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t ring[5] = {a, b, c, a, b}, *from = &ring[a < b && a < c ? 0 : b < c ? 1 : 2];
    vec3 origin = self->centres[from[0]];
    return vec_unit(vec_cross(vec_sub(self->centres[from[1]], origin),
                              vec_sub(self->centres[from[2]], origin)));
}

/* Wraps the centres' hull: the face to the left of an edge has no centre above its plane. */
static uint32_t next_neighbour(const voronoi *self, uint32_t number, uint32_t last, cap_list near) {
    vec3 origin = self->centres[number], edge = vec_sub(self->centres[last], origin), normal = {0};
    uint32_t best = number;
    for (; near.first < near.end; near.first++) {
        vec3 other = vec_sub(self->centres[*near.first], origin);
        if (*near.first == number || *near.first == last ||
            (best != number && vec_dot(normal, other) <= 0))
            continue;
        best = *near.first;
        normal = vec_cross(edge, other);
    }
    return best;
}

void voronoi_outline(const voronoi *self, uint32_t number, cap_list near, planet_cell *out) {
    vec3 centre = out->centre = self->centres[number];
    uint32_t nearest = number;
    for (const uint32_t *each = near.first; each < near.end; each++)
        if (*each != number && (nearest == number || vec_dot(centre, self->centres[*each]) >
                                                         vec_dot(centre, self->centres[nearest])))
            nearest = *each;
    out->sides = 0;
    uint32_t last = nearest;
    do {
        uint32_t next = next_neighbour(self, number, last, near);
        out->corners[out->sides] = corner_of(self, number, last, next);
        last = out->neighbours[out->sides++] = next;
    } while (last != nearest && out->sides < PLANET_SIDES_MAX);
    out->area = 0;
    for (int side = 0; side < out->sides; side++) {
        vec3 a = out->corners[side], b = out->corners[(side + 1) % out->sides];
        out->area += 2 * DEGREE *
                     atan2_degrees(vec_dot(centre, vec_cross(a, b)),
                                   1 + vec_dot(centre, a) + vec_dot(centre, b) + vec_dot(a, b));
    }
}
