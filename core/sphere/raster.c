#include "core/sphere/raster.h"

#include "core/sphere/cube.h"

planet_status raster_init(raster *self, int size, size_t depth) {
    int span = size + 2 * RASTER_MARGIN;
    *self = (raster){
        .size = size, .span = span, .depth = depth, .count = 6 * (size_t)span * (size_t)span};
    self->texels = planet_alloc(raster_bytes(self));
    return self->texels ? PLANET_OK : PLANET_NO_MEMORY;
}

size_t raster_bytes(const raster *self) {
    return self->count * self->depth * sizeof(float4);
}

void raster_directions(const raster *self, size_t batch, direction_batch *out) {
    batch_seal(out, min_size(BATCH, self->count - batch * BATCH));
    for (size_t i = 0; i < out->count; i++) {
        int texel = (int)(batch * BATCH + i), row = texel / self->span;
        batch_set(out, i,
                  cube_direction(self->size, (planet_face)(row / self->span),
                                 texel % self->span - RASTER_MARGIN + 0.5,
                                 row % self->span - RASTER_MARGIN + 0.5));
    }
}

/* The first of three texels along one axis, and their weights. */
static inline int spline(const raster *self, double offset, float weights[3]) {
    double position = (cube_coordinate_of(offset) + 1) * 0.5 * self->size + RASTER_MARGIN;
    int middle = (int)position;
    float onward = (float)(position - middle);
    weights[0] = 0.5F * (1 - onward) * (1 - onward);
    weights[2] = 0.5F * onward * onward;
    weights[1] = 1 - weights[0] - weights[2];
    return middle - 1;
}

static inline void sample_face(const raster *self, cube_spot spot, float4 *out) {
    float across[3], down[3];
    int column = spline(self, spot.right, across),
        row = (int)spot.face * self->span + spline(self, spot.down, down);
    size_t depth = self->depth, pitch = (size_t)self->span * depth;
    const float4 *corner = self->texels + (size_t)row * pitch + (size_t)column * depth;
    for (size_t layer = 0; layer < depth; layer++) {
        float4 sum = {0};
        for (size_t j = 0; j < 3; j++) {
            const float4 *texel = corner + j * pitch + layer;
            sum +=
                (texel[0] * across[0] + texel[depth] * across[1] + texel[2 * depth] * across[2]) *
                down[j];
        }
        out[layer] = sum;
    }
}

static void sample_overlap(const raster *self, vec3 direction, double outer, float4 *out) {
    float total = 0;
    memset(out, 0, self->depth * sizeof *out);
    for (planet_face face = 0; face < PLANET_FACE_COUNT; face++) {
        if (vec_dot(direction, cube_faces[face].centre) < 0.4)
            continue;
        const cube_spot spot = cube_project(face, direction);
        float width = (float)(outer - 1 / outer);
        float weight = smoothstep(0, width, (float)(outer - fabs(spot.right))) *
                       smoothstep(0, width, (float)(outer - fabs(spot.down)));
        if (weight == 0)
            continue;
        float4 own[RASTER_DEPTH_MAX];
        sample_face(self, spot, own);
        total += weight;
        for (size_t layer = 0; layer < self->depth; layer++)
            out[layer] = mix4(out[layer], own[layer], weight / total);
    }
}

void raster_sample(const raster *self, const direction_batch *points,
                   float4 out[][RASTER_DEPTH_MAX]) {
    double outer = 1 + 2.0 / self->size, inner = 1 / outer;
    for (size_t i = 0; i < points->count; i++) {
        const cube_spot spot = cube_locate(batch_get(points, i));
        if (max_d(fabs(spot.right), fabs(spot.down)) < inner)
            sample_face(self, spot, out[i]);
        else
            sample_overlap(self, batch_get(points, i), outer, out[i]);
    }
}
