/* Renders bands of maps, in any projection. */
#include <stdlib.h>
#include <string.h>

#include "core/field/field.h"
#include "core/outputs/image/projection.h"
#include "core/outputs/mesh/blend.h"

size_t planet_map_pixel_bytes(planet_map_layer layer) {
    switch (layer) {
    case PLANET_MAP_BLEND:
        return 4;
    case PLANET_MAP_COLOR:
    case PLANET_MAP_EMISSION:
    case PLANET_MAP_NORMAL:
        return 3;
    case PLANET_MAP_HEIGHT:
    case PLANET_MAP_TEMPERATURE:
        return 2;
    default:
        return 1;
    }
}

typedef struct band {
    const planet_field *field;
    const planet_map_spec *spec;
    field_query query;
    map_frame frame;
    int first_row, rows;
    void *const *out;
    vec3 *surface[3]; /* positions in the last three rows, where slopes are needed */
    blend_rule blend;
} band;

static void *pixel_at(const band *self, planet_map_layer layer, int row, int column) {
    size_t pixel = (size_t)(row - self->first_row) * (size_t)self->spec->width + (size_t)column;
    return self->out[layer] ? (char *)self->out[layer] + pixel * planet_map_pixel_bytes(layer)
                            : NULL;
}

static void store_16_bit(uint16_t *out, const float *values, size_t count, double low,
                         double high) {
    double scale = high > low ? 65535 / (high - low) : 0;
    for (size_t i = 0; out && i < count; i++)
        out[i] = (uint16_t)(clamp_d((values[i] - low) * scale, 0, 65535) + 0.5);
}

static void store_shares(uint8_t *out, const float *values, size_t count) {
    for (size_t i = 0; out && i < count; i++)
        out[i] = unit_to_byte(values[i]);
}

static void store_pixels(const band *self, int row, int first, size_t count,
                         const field_values *values) {

    store_16_bit(pixel_at(self, PLANET_MAP_HEIGHT, row, first), values->ground.height, count,
                 self->field->floor, self->field->ceiling);
    store_16_bit(pixel_at(self, PLANET_MAP_TEMPERATURE, row, first), values->air.temperature, count,
                 -PLANET_MAP_CELSIUS, PLANET_MAP_CELSIUS);
    store_shares(pixel_at(self, PLANET_MAP_MOISTURE, row, first), values->air.moisture, count);
    store_shares(pixel_at(self, PLANET_MAP_WATER, row, first), values->water.wet, count);
    if (self->out[PLANET_MAP_BIOME])
        memcpy(pixel_at(self, PLANET_MAP_BIOME, row, first), values->biome, count);
    if (self->out[PLANET_MAP_BLEND])
        blend_begin(&self->blend, values, count, pixel_at(self, PLANET_MAP_BLEND, row, first));
    uint8_t *colors = pixel_at(self, PLANET_MAP_COLOR, row, first);
    for (size_t i = 0; colors && i < count; i++)
        memcpy(&colors[3 * i], values->color[i], 3);
    uint8_t *emission = pixel_at(self, PLANET_MAP_EMISSION, row, first);
    for (size_t i = 0; emission && i < count; i++)
        for (size_t channel = 0; channel < 3; channel++)
            emission[3 * i + channel] =
                (uint8_t)(values->glow[i] * (float)values->color[i][channel]);
    uint8_t *roughness = pixel_at(self, PLANET_MAP_ROUGHNESS, row, first);
    for (size_t i = 0; roughness && i < count; i++)
        roughness[i] = unit_to_byte(mix(0.95F, 0.35F, values->gloss[i]));
}

static void keep_surface(const band *self, int row, int first, const direction_batch *points,
                         const field_values *values) {
    vec3 *surface = self->surface[(row + 3) % 3] + first + 1;
    for (size_t i = 0; i < points->count; i++)
        surface[i] = field_position(self->field, batch_get(points, i), values->elevation[i]);
}

static void sample_run(const band *self, int row, int first, int count, bool in_band) {
    direction_batch points;
    field_values values;
    map_frame_directions(&self->frame, row, first, count, &points);
    if (in_band && self->out[PLANET_MAP_CLOUDS]) {
        float opacity[BATCH];
        field_clouds(self->field, &points, self->query.spacing, self->spec->time, opacity);
        store_shares(pixel_at(self, PLANET_MAP_CLOUDS, row, first), opacity, points.count);
    }
    field_query query = self->query;
    query.stage = in_band ? query.stage : FIELD_SHAPE;
    if (query.stage == FIELD_NOTHING)
        return;
    field_evaluate(self->field, &query, &points, &values);
    if (in_band)
        store_pixels(self, row, first, points.count, &values);
    if (self->surface[0])
        keep_surface(self, row, first, &points, &values);
}

static void store_slope(const band *self, int row, int column, vec3 up, vec3 normal) {
    uint8_t *out = pixel_at(self, PLANET_MAP_NORMAL, row, column);
    if (out) {
        vec3 east = self->frame.kind->rightward(&self->frame, up);
        const vec3 axes[3] = {east, vec_cross(up, east), up};
        /* Level ground is (128, 128, 255): the nudge keeps rounding from flickering to 127. */
        for (int axis = 0; axis < 3; axis++)
            out[axis] = unit_to_byte(0.501F + 0.5F * (float)vec_dot(normal, axes[axis]));
    }
    out = pixel_at(self, PLANET_MAP_BLEND, row, column);
    if (out)
        blend_finish(&self->blend, (float)vec_dot(normal, up), out);
}

/* Texels that two faces share take the fixed stencil, which does not depend on the face. */
static void shared_slopes(const band *self, int row, int first, int count) {
    direction_batch points;
    vec3 normals[BATCH];
    map_frame_directions(&self->frame, row, first, count, &points);
    field_normals(self->field, &self->query, &points, normals);
    for (int i = 0; i < count; i++)
        store_slope(self, row, first + i, batch_get(&points, (size_t)i), normals[i]);
}

static void row_slopes(const band *self, int row) {
    int width = self->spec->width;
    const vec3 *above = self->surface[(row + 2) % 3] + 1, *here = self->surface[row % 3] + 1;
    const vec3 *below = self->surface[(row + 1) % 3] + 1;
    int shared = self->spec->edges;
    bool all_shared = shared && (row == 0 || row == width - 1);
    for (int column = shared; !all_shared && column < width - shared; column++) {
        vec3 normal = vec_cross(vec_sub(here[column + 1], here[column - 1]),
                                vec_sub(above[column], below[column]));
        store_slope(self, row, column, vec_unit(here[column]), vec_unit(normal));
    }
    if (shared && !all_shared) {
        shared_slopes(self, row, 0, 1);
        shared_slopes(self, row, width - 1, 1);
    }
    for (int first = 0; all_shared && first < width; first += BATCH)
        shared_slopes(self, row, first, min_i(BATCH, width - first));
}

static void render(const band *self) {
    int width = self->spec->width, ring = self->surface[0] != NULL,
        end = self->first_row + self->rows;
    for (int row = self->first_row - ring; row < end + ring; row++) {
        for (int first = 0; first < width; first += BATCH)
            sample_run(self, row, first, min_i(BATCH, width - first),
                       row >= self->first_row && row < end);
        if (ring) {
            sample_run(self, row, -1, 1, false);
            sample_run(self, row, width, 1, false);
        }
        if (ring && row > self->first_row)
            row_slopes(self, row - 1);
    }
}

static field_stage stage_needed(const planet_field *field, void *const out[PLANET_MAP_COUNT]) {
    if (out[PLANET_MAP_COLOR] || out[PLANET_MAP_BIOME] || out[PLANET_MAP_ROUGHNESS] ||
        out[PLANET_MAP_EMISSION] || (out[PLANET_MAP_BLEND] && field->has_cover))
        return FIELD_COLOR;
    if (out[PLANET_MAP_TEMPERATURE] || out[PLANET_MAP_MOISTURE])
        return FIELD_CLIMATE;
    bool shape = out[PLANET_MAP_HEIGHT] || out[PLANET_MAP_WATER] || out[PLANET_MAP_NORMAL] ||
                 out[PLANET_MAP_BLEND];
    return shape ? FIELD_SHAPE : FIELD_NOTHING;
}

planet_status planet_map_render(const planet_field *field, const planet_map_spec *spec,
                                int first_row, int row_count, void *const out[PLANET_MAP_COUNT]) {
    if (spec->width < 2 || isnan(spec->spacing) || spec->face >= PLANET_FACE_COUNT ||
        first_row < 0 || row_count < 0 || first_row + row_count > planet_map_height(spec) ||
        (spec->edges && !projection_for(spec)->can_share_edges) ||
        (spec->piece && !piece_is_valid(spec->piece)))
        return PLANET_INVALID;
    size_t span = (size_t)spec->width + 2;
    band self = {
        .field = field,
        .spec = spec,
        .query = {field_spacing(field, spec->spacing), spec->water, stage_needed(field, out)},
        .blend = blend_rule_for(field, &spec->blend),
        .first_row = first_row,
        .rows = row_count,
        .out = out};
    bool slopes = out[PLANET_MAP_NORMAL] || (out[PLANET_MAP_BLEND] && self.blend.by_slope);
    vec3 *surface = slopes ? calloc(3 * span, sizeof *surface) : NULL;
    bool ready = map_frame_init(&self.frame, spec) == PLANET_OK && (!slopes || surface);
    for (size_t i = 0; ready && slopes && i < 3; i++)
        self.surface[i] = surface + i * span;
    if (ready)
        render(&self);
    free(self.frame.columns);
    free(surface);
    return ready ? PLANET_OK : PLANET_NO_MEMORY;
}
