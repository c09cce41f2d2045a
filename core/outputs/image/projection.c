#include "core/outputs/image/projection.h"

#include <stdlib.h>

static int square_height(const planet_map_spec *spec) {
    return spec->width;
}

static vec3 eastward(const map_frame *frame, vec3 up) {
    (void)frame;
    return vec_east(up);
}

static int equirect_height(const planet_map_spec *spec) {
    return spec->width / 2;
}

static double equirect_spacing(const planet_map_spec *spec, double radius) {
    return (float)(2 * PI / spec->width) * radius;
}

/* The cosine and sine of its longitude. */
static void equirect_column(const planet_map_spec *spec, int column, double out[2]) {
    sin_cos_degrees((column + 0.5) * 360 / spec->width - 180, &out[1], &out[0]);
}

static void equirect_directions(const map_frame *frame, int row, int first, direction_batch *out) {
    double(*columns)[2] = frame->columns + first + 1, y, ring;
    sin_cos_degrees(90 - (row + 0.5) * 180 / equirect_height(frame->spec), &y, &ring);
    for (size_t i = 0; i < out->count; i++)
        batch_set(out, i, (vec3){ring * columns[i][0], y, -ring * columns[i][1]});
}

static double face_spacing(const planet_map_spec *spec, double radius) {
    return planet_grid_spacing(
        &(planet_grid){PLANET_TOPOLOGY_CUBE, spec->mapping, spec->width - spec->edges}, radius);
}

/* In whole numbers until the division, so that a face's edge equals its neighbour's exactly. */
static double face_offset(const planet_map_spec *spec, int index) {
    double u = (2.0 * index + 1 - spec->width) / (spec->width - spec->edges);
    return cube_offset(spec->mapping, clamp_d(u, -1.5, 1.5));
}

static void face_column(const planet_map_spec *spec, int column, double out[2]) {
    out[0] = face_offset(spec, column);
}

static void face_directions(const map_frame *frame, int row, int first, direction_batch *out) {
    double(*columns)[2] = frame->columns + first + 1, down = face_offset(frame->spec, row);
    for (size_t i = 0; i < out->count; i++)
        batch_set(out, i, cube_point(frame->spec->face, columns[i][0], down));
    batch_normalize(out);
}

static double piece_spacing(const planet_map_spec *spec, double radius) {
    return planet_piece_spacing(spec->piece, spec->width - 1, radius);
}

static void piece_column(const planet_map_spec *spec, int column, double out[2]) {
    out[0] = (double)column / (spec->width - 1);
}

static void piece_directions(const map_frame *frame, int row, int first, direction_batch *out) {
    double(*columns)[2] = frame->columns + first + 1, down = (double)row / (frame->spec->width - 1);
    for (size_t i = 0; i < out->count; i++)
        batch_set(out, i, chart_direction(&frame->chart, columns[i][0], down));
}

static vec3 piece_rightward(const map_frame *frame, vec3 up) {
    return chart_tangent(&frame->chart, up);
}

const projection *projection_for(const planet_map_spec *spec) {
    static const projection equirect = {equirect_height,     equirect_spacing, equirect_column,
                                        equirect_directions, eastward,         false};
    static const projection face = {square_height,   face_spacing, face_column,
                                    face_directions, eastward,     true};
    static const projection piece = {square_height,    piece_spacing,   piece_column,
                                     piece_directions, piece_rightward, true};
    return spec->piece ? &piece : spec->projection == PLANET_PROJECTION_CUBE ? &face : &equirect;
}

int planet_map_height(const planet_map_spec *spec) {
    return projection_for(spec)->height(spec);
}

double planet_map_spacing(const planet_map_spec *spec, double radius) {
    return projection_for(spec)->spacing(spec, radius);
}

planet_status map_frame_init(map_frame *self, const planet_map_spec *spec) {
    *self =
        (map_frame){projection_for(spec), spec, spec->piece ? chart_of(spec->piece) : (chart){0},
                    malloc(((size_t)spec->width + 2) * sizeof *self->columns)};
    if (!self->columns)
        return PLANET_NO_MEMORY;
    for (int column = -1; column <= spec->width; column++)
        self->kind->place_column(spec, column, self->columns[column + 1]);
    return PLANET_OK;
}
