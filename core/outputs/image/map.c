/* Renders bands of maps, in any projection. A band is sampled in compact blocks, because points
 * that are near each other share the working out of their valleys. */
#include <stdlib.h>

#include "core/foundations/kernel/wide.h"
#include "core/outputs/image/layers.h"
#include "core/outputs/image/projection.h"

/* Narrow blocks keep more of the valleys that the next needs; wide ones spend less on
 * their rings. */
enum { BLOCK_ROWS = 128, WIDE_COLUMNS = 128, NARROW_COLUMNS = 40 };

typedef struct band {
    const planet_field *field;
    const planet_map_spec *spec;
    field_query query;
    map_frame frame;
    layer_set layers;
    int ring;          /* 1 if slopes need a ring of samples round each block */
    float *elevations; /* of a block's samples, for slopes on a plane */
    double *positions; /* likewise, on the sphere: all the x, then the y and the z */
    size_t room;       /* for samples in a block */
} band;

/* Its samples are listed row by row, with the ring. */
typedef struct block {
    int left, top, columns, rows;
    size_t stride;
} block;

static size_t sample_number(const band *self, const block *at, int row, int column) {
    return (size_t)(row - at->top + self->ring) * at->stride +
           (size_t)(column - at->left + self->ring);
}

static inline vec3 position_at(const band *self, size_t sample) {
    const double *x = self->positions + sample;
    return (vec3){x[0], x[self->room], x[2 * self->room]};
}

static void store_positions(const planet_field *field, const direction_batch *points,
                            const float *elevations, double *restrict x, double *restrict y,
                            double *restrict z) {
    for (size_t i = 0; i < points->count; i++) {
        vec3 position = field_position(field, batch_get(points, i), elevations[i]);
        x[i] = position.x;
        y[i] = position.y;
        z[i] = position.z;
    }
}

static void sample_batch(const band *self, const field_query *query, direction_batch *points,
                         size_t first) {
    field_values values;
    batch_seal(points, points->count);
    layer_set_sample(&self->layers, query, points, first, &values);
    if (self->elevations)
        memcpy(self->elevations + first, values.elevation, points->count * sizeof(float));
    if (self->positions) {
        double *x = self->positions + first;
        store_positions(self->field, points, values.elevation, x, x + self->room,
                        x + 2 * self->room);
    }
}

static void sample_block(const band *self, const block *at) {
    field_query query = self->query;
    direction_batch points;
    size_t done = 0;
    int last_row = at->top + at->rows - 1 + self->ring, end = at->left + at->columns + self->ring;
    points.count = 0;
    for (int row = at->top - self->ring; row <= last_row; row++) {
        if (self->spec->spacing_by_row)
            query.spacing = (float)map_frame_step(&self->frame, row);
        for (int column = at->left - self->ring, run; column < end; column += run) {
            run = min_i(end - column, BATCH - (int)points.count);
            map_frame_add(&self->frame, row, column, run, &points);
            bool ends_query =
                column + run == end && (row == last_row || self->spec->spacing_by_row);
            if (points.count < BATCH && !ends_query)
                continue;
            sample_batch(self, &query, &points, done);
            done += points.count;
            points.count = 0;
        }
    }
}

/* These write the normals of a block's row, in the map's axes. */
static void plane_normals(const band *self, const block *at, int row,
                          direction_batch *restrict out) {
    double run = 2 * map_frame_step(&self->frame, row) * self->field->radius,
           relief = self->field->relief;
    const float *here = self->elevations + sample_number(self, at, row, at->left), *left = here - 1,
                *above = here - at->stride, *below = here + at->stride;
    for (size_t i = 0; i < out->count; i++)
        batch_set(out, i,
                  vec_unit((vec3){relief * ((double)left[i] - here[i + 1]),
                                  relief * ((double)below[i] - above[i]), run}));
}

static void turn_to_map_axes(const band *self, const direction_batch *ups,
                             direction_batch *restrict normals) {
    direction_batch easts;
    self->frame.kind->rightward(&self->frame, ups, &easts);
    for (size_t i = 0; i < ups->count; i++) {
        vec3 up = batch_get(ups, i), east = batch_get(&easts, i), normal = batch_get(normals, i);
        batch_set(normals, i,
                  (vec3){vec_dot(normal, east), vec_dot(normal, vec_cross(up, east)),
                         vec_dot(normal, up)});
    }
}

static void sphere_normals(const band *self, const block *at, int row,
                           direction_batch *restrict out) {
    direction_batch ups;
    size_t first = sample_number(self, at, row, at->left);
    ups.count = out->count;
    for (size_t i = 0; i < ups.count; i++) {
        size_t here = first + i;
        vec3 across = vec_sub(position_at(self, here + 1), position_at(self, here - 1)),
             upward = vec_sub(position_at(self, here - at->stride),
                              position_at(self, here + at->stride));
        batch_set(out, i, vec_cross(across, upward));
    }
    batch_normalize(out);
    for (size_t i = 0; i < ups.count; i++)
        batch_set(&ups, i, vec_unit(position_at(self, first + i)));
    turn_to_map_axes(self, &ups, out);
}
BUILD_WIDE(sphere_normals,
           (const band *self, const block *at, int row, direction_batch *restrict out),
           (self, at, row, out))

/* Texels that two faces share take the fixed stencil, which does not depend on the face. */
static void share_normals(const band *self, const block *at, int row, int first, int count,
                          direction_batch *out) {
    direction_batch points, normals;
    vec3 found[WIDE_COLUMNS];
    points.count = 0;
    map_frame_add(&self->frame, row, first, count, &points);
    field_normals(self->field, &self->query, &points, found);
    for (size_t i = 0; i < points.count; i++)
        batch_set(&normals, i, found[i]);
    turn_to_map_axes(self, &points, &normals);
    for (size_t i = 0; i < points.count; i++)
        batch_set(out, (size_t)(first - at->left) + i, batch_get(&normals, i));
}

static void find_normals(const band *self, const block *at, int row, direction_batch *out) {
    int last = self->spec->width - 1;
    out->count = (size_t)at->columns;
    if (self->elevations) {
        plane_normals(self, at, row, out);
    } else if (self->spec->edges && (row == 0 || row == last)) {
        share_normals(self, at, row, at->left, at->columns, out);
    } else {
        WIDE(self->field->kernel, sphere_normals)(self, at, row, out);
        if (self->spec->edges && at->left == 0)
            share_normals(self, at, row, 0, 1, out);
        if (self->spec->edges && at->left + at->columns > last)
            share_normals(self, at, row, last, 1, out);
    }
}

static void render_block(const band *self, const block *at, int first_row,
                         void *const out[PLANET_MAP_COUNT]) {
    sample_block(self, at);
    for (int row = at->top; self->ring && row < at->top + at->rows; row++) {
        direction_batch normals;
        find_normals(self, at, row, &normals);
        layer_set_slopes(&self->layers, sample_number(self, at, row, at->left), &normals,
                         layer_set_steepening(&self->layers, map_frame_step(&self->frame, row)));
    }
    for (planet_map_layer layer = 0; layer < PLANET_MAP_COUNT; layer++) {
        size_t bytes = planet_map_spec_bytes(self->spec, layer);
        for (int row = at->top; out[layer] && row < at->top + at->rows; row++)
            memcpy((char *)out[layer] +
                       ((size_t)(row - first_row) * (size_t)self->spec->width + (size_t)at->left) *
                           bytes,
                   self->layers.pixels[layer] + sample_number(self, at, row, at->left) * bytes,
                   (size_t)at->columns * bytes);
    }
}

/* The length of equal parts that are no longer than `most`. */
static int even_part(int total, int most) {
    return (int)divide_up((size_t)total, divide_up((size_t)total, (size_t)most));
}

planet_status planet_map_render(const planet_field *field, const planet_map_spec *spec,
                                int first_row, int row_count, void *const out[PLANET_MAP_COUNT]) {
    if (!map_spec_is_valid(spec, field->radius) || first_row < 0 || row_count < 0 ||
        first_row + row_count > planet_map_height(spec))
        return PLANET_INVALID;
    /* A row with its own spacing is a batch of its own, which must not be too small. */
    int widest = field_spacing(field, spec->spacing) >= field->cheap_spacing ? WIDE_COLUMNS
                 : spec->spacing_by_row                                      ? WIDE_COLUMNS / 2
                                                                             : NARROW_COLUMNS;
    int columns = even_part(spec->width, widest), rows = even_part(max_i(row_count, 1), BLOCK_ROWS),
        end = first_row + row_count;
    size_t room = (size_t)(columns + 2) * (size_t)(rows + 2);
    band self = {.field = field, .spec = spec, .room = room};
    planet_status status = layer_set_init(&self.layers, field, spec, out, room);
    if (status == PLANET_OK)
        status = map_frame_init(&self.frame, spec, field->radius);
    self.query = (field_query){field_spacing(field, spec->spacing), spec->water, self.layers.stage};
    self.ring = self.layers.needs_slopes;
    if (status == PLANET_OK && self.ring) {
        if (self.frame.kind->rightward)
            self.positions = calloc(3 * room, sizeof *self.positions);
        else
            self.elevations = calloc(room, sizeof *self.elevations);
        status = self.positions || self.elevations ? PLANET_OK : PLANET_NO_MEMORY;
    }
    for (int top = first_row; status == PLANET_OK && top < end; top += rows)
        for (int left = 0; left < spec->width; left += columns) {
            block at = {left, top, min_i(columns, spec->width - left), min_i(rows, end - top), 0};
            at.stride = (size_t)at.columns + 2 * (size_t)self.ring;
            render_block(&self, &at, first_row, out);
        }
    layer_set_free(&self.layers);
    free(self.frame.columns);
    free(self.positions);
    free(self.elevations);
    return status;
}
