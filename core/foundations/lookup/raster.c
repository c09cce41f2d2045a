#include "core/foundations/lookup/raster.h"

#include "core/foundations/sphere/cube.h"

planet_status raster_init(raster *self, int size, size_t depth, const noise_kernel *kernel) {
    int span = size + 2 * RASTER_MARGIN;
    *self = (raster){.kernel = kernel,
                     .size = size,
                     .span = span,
                     .depth = depth,
                     .count = 6 * (size_t)span * (size_t)span};
    self->texels = planet_alloc(raster_bytes(self));
    return self->texels ? PLANET_OK : PLANET_NO_MEMORY;
}

size_t raster_bytes(const raster *self) {
    return self->count * self->depth * sizeof(float4);
}

void raster_directions(const raster *self, size_t batch, direction_batch *out) {
    batch_seal(out, min_size(BATCH, self->count - batch * BATCH));
    double columns[BATCH], rows[BATCH];
    planet_face faces[BATCH];
    int column = (int)(batch * BATCH) % self->span, line = (int)(batch * BATCH) / self->span,
        row = line % self->span, face = line / self->span;
    for (size_t i = 0; i < out->count; i++) {
        columns[i] = column - RASTER_MARGIN + 0.5;
        rows[i] = row - RASTER_MARGIN + 0.5;
        faces[i] = (planet_face)face;
        if (++column < self->span)
            continue;
        column = 0;
        row = (row + 1) % self->span;
        face += row == 0;
    }
    cube_directions(self->size, faces, columns, rows, out);
}

static double position_of(const raster *self, double offset) {
    return (cube_coordinate_of(offset) + 1) * 0.5 * self->size;
}

static void sample_overlap(const raster *self, vec3 direction, double outer, float4 *out) {
    cube_places at;
    float weights[PLANET_FACE_COUNT], width = (float)(outer - 1 / outer), total = 0;
    size_t count = 0;
    for (planet_face face = 0; face < PLANET_FACE_COUNT; face++) {
        if (vec_dot(direction, cube_faces[face].centre) < 0.4)
            continue;
        const cube_spot spot = cube_project(face, direction);
        weights[count] = smoothstep(0, width, (float)(outer - fabs(spot.right))) *
                         smoothstep(0, width, (float)(outer - fabs(spot.down)));
        at.face[count] = face;
        at.column[count] = position_of(self, spot.right);
        at.row[count] = position_of(self, spot.down);
        count += weights[count] > 0;
    }
    float4 own[PLANET_FACE_COUNT][RASTER_DEPTH_MAX];
    self->kernel->read_raster(self, &at, count, own);
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
        for (size_t layer = 0; layer < self->depth; layer++)
            out[layer] = mix4(out[layer], own[i][layer], weights[i] / total);
    }
}

void raster_sample(const raster *self, const direction_batch *points,
                   float4 out[][RASTER_DEPTH_MAX]) {
    double outer = 1 + 2.0 / self->size, middle = 0.5 * self->size,
           inner = position_of(self, 1 / outer) - middle;
    cube_places at;
    self->kernel->place_on_cube(self->size, points, &at);
    self->kernel->read_raster(self, &at, points->count, out);
    for (size_t i = 0; i < points->count; i++)
        if (max_d(fabs(at.column[i] - middle), fabs(at.row[i] - middle)) >= inner)
            sample_overlap(self, batch_get(points, i), outer, out[i]);
}
