#include "core/outputs/image/projection.h"

#include <stdlib.h>

/* Radians along either axis. Only the ring round a vast window of few samples would lie further. */
#define LOCAL_REACH 3.5

static int square_height(const planet_map_spec *spec) {
    return spec->width;
}

static void eastward(const map_frame *frame, const direction_batch *ups,
                     direction_batch *restrict out) {
    (void)frame;
    for (size_t i = 0; i < ups->count; i++)
        batch_set(out, i, vec_east(batch_get(ups, i)));
}

static int equirect_height(const planet_map_spec *spec) {
    return spec->width / 2;
}

static double equirect_spacing(const planet_map_spec *spec, double radius) {
    return (float)(2 * PI / spec->width) * radius;
}

/* The cosine and sine of its longitude. */
static void equirect_column(const map_frame *frame, int column, double out[2]) {
    sin_cos_degrees((column + 0.5) * 360 / frame->spec->width - 180, &out[1], &out[0]);
}

static void parallel_directions(double sine, double cosine, double (*columns)[2], size_t count,
                                direction_batch *out) {
    for (size_t i = 0; i < count; i++)
        batch_set(out, out->count + i,
                  (vec3){cosine * columns[i][0], sine, -cosine * columns[i][1]});
}

static void equirect_directions(const map_frame *frame, int row, double (*columns)[2], size_t count,
                                direction_batch *out) {
    double sine, cosine;
    sin_cos_degrees(90 - (row + 0.5) * 180 / equirect_height(frame->spec), &sine, &cosine);
    parallel_directions(sine, cosine, columns, count, out);
}

/* How far across the whole Mercator square a tile's pixel is, from 0 to 1. */
static double mercator_share(const planet_map_spec *spec, int tile, double pixel) {
    return ldexp(((double)tile * spec->width + pixel + 0.5) / spec->width, -spec->tile.zoom);
}

static void mercator_latitude(const planet_map_spec *spec, double row, double *sine,
                              double *cosine) {
    double stretch = portable_exp(PI * (1 - 2 * mercator_share(spec, spec->tile.y, row)));
    *cosine = 2 / (stretch + 1 / stretch);
    *sine = (stretch - 1 / stretch) / (stretch + 1 / stretch);
}

static double mercator_step(const planet_map_spec *spec, double row) {
    double sine, cosine;
    mercator_latitude(spec, row, &sine, &cosine);
    return ldexp(2 * PI / spec->width, -spec->tile.zoom) * cosine;
}

static double mercator_spacing(const planet_map_spec *spec, double radius) {
    return (float)mercator_step(spec, 0.5 * (spec->width - 1)) * radius;
}

static void mercator_column(const map_frame *frame, int column, double out[2]) {
    sin_cos_degrees(360 * mercator_share(frame->spec, frame->spec->tile.x, column) - 180, &out[1],
                    &out[0]);
}

static void mercator_directions(const map_frame *frame, int row, double (*columns)[2], size_t count,
                                direction_batch *out) {
    double sine, cosine;
    mercator_latitude(frame->spec, row, &sine, &cosine);
    parallel_directions(sine, cosine, columns, count, out);
}

static double local_spacing(const planet_map_spec *spec, double radius) {
    (void)radius;
    return spec->window.size / (spec->width - 1);
}

/* Radians. In whole numbers until the division, so that a window's edge equals its neighbour's. */
static double local_offset(const map_frame *frame, int windows, int index) {
    double steps = frame->spec->width - 1;
    return ((2.0 * windows - 1) * steps + 2.0 * index) / (2 * steps) *
           (frame->spec->window.size / frame->radius);
}

static void local_column(const map_frame *frame, int column, double out[2]) {
    out[0] = local_offset(frame, frame->spec->east, column);
}

static void local_directions(const map_frame *frame, int row, double (*columns)[2], size_t count,
                             direction_batch *restrict out) {
    const window_plane plane = frame->plane;
    double north = -local_offset(frame, -frame->spec->north, row);
    north = clamp_d(north, -LOCAL_REACH, LOCAL_REACH);
    for (size_t i = 0, first = out->count; i < count; i++)
        batch_set(
            out, first + i,
            window_direction(&plane, clamp_d(columns[i][0], -LOCAL_REACH, LOCAL_REACH), north));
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

static void face_column(const map_frame *frame, int column, double out[2]) {
    out[0] = face_offset(frame->spec, column);
}

static void face_directions(const map_frame *frame, int row, double (*columns)[2], size_t count,
                            direction_batch *restrict out) {
    double down = face_offset(frame->spec, row);
    for (size_t i = 0, first = out->count; i < count; i++)
        batch_set(out, first + i, vec_unit(cube_point(frame->spec->face, columns[i][0], down)));
}

static double piece_spacing(const planet_map_spec *spec, double radius) {
    return planet_piece_spacing(spec->piece, spec->width - 1, radius);
}

static void piece_column(const map_frame *frame, int column, double out[2]) {
    out[0] = (double)column / (frame->spec->width - 1);
}

static void piece_directions(const map_frame *frame, int row, double (*columns)[2], size_t count,
                             direction_batch *out) {
    double down = (double)row / (frame->spec->width - 1);
    for (size_t i = 0; i < count; i++)
        batch_set(out, out->count + i, chart_direction(&frame->chart, columns[i][0], down));
}

static void piece_rightward(const map_frame *frame, const direction_batch *ups,
                            direction_batch *restrict out) {
    for (size_t i = 0; i < ups->count; i++)
        batch_set(out, i, chart_tangent(&frame->chart, batch_get(ups, i)));
}

static const projection *projection_for(const planet_map_spec *spec) {
    static const projection kinds[] = {
        [PLANET_PROJECTION_EQUIRECT] = {equirect_height, equirect_spacing, equirect_column,
                                        equirect_directions, eastward, false},
        [PLANET_PROJECTION_CUBE] = {square_height, face_spacing, face_column, face_directions,
                                    eastward, true},
        [PLANET_PROJECTION_LOCAL] = {square_height, local_spacing, local_column, local_directions,
                                     NULL, false},
        [PLANET_PROJECTION_MERCATOR] = {square_height, mercator_spacing, mercator_column,
                                        mercator_directions, NULL, false}};
    static const projection piece = {square_height,    piece_spacing,   piece_column,
                                     piece_directions, piece_rightward, true};
    return spec->piece ? &piece : &kinds[spec->projection < COUNT_OF(kinds) ? spec->projection : 0];
}

double planet_window_reach(const planet_map_spec *spec) {
    return spec->window.size * (0.5 + max_d(fabs((double)spec->east), fabs((double)spec->north)));
}

bool map_spec_is_valid(const planet_map_spec *spec, double radius) {
    if (spec->width < 2 || isnan(spec->spacing) || spec->face >= PLANET_FACE_COUNT ||
        (spec->edges && !projection_for(spec)->can_share_edges))
        return false;
    if (spec->piece)
        return piece_is_valid(spec->piece);
    if (spec->projection == PLANET_PROJECTION_LOCAL)
        return fabs(spec->window.lat) <= 90 && fabs(spec->window.lon) <= 360 &&
               spec->window.size > 0 && planet_window_reach(spec) <= PLANET_WINDOW_REACH * radius;
    return spec->projection != PLANET_PROJECTION_MERCATOR ||
           (spec->tile.zoom >= 0 && spec->tile.zoom <= PLANET_ZOOM_MAX && spec->tile.x >= 0 &&
            spec->tile.y >= 0 && max_i(spec->tile.x, spec->tile.y) < 1 << spec->tile.zoom);
}

int planet_map_height(const planet_map_spec *spec) {
    return projection_for(spec)->height(spec);
}

double planet_map_spacing(const planet_map_spec *spec, double radius) {
    return projection_for(spec)->spacing(spec, radius);
}

planet_status map_frame_init(map_frame *self, const planet_map_spec *spec, double radius) {
    *self = (map_frame){.kind = projection_for(spec),
                        .spec = spec,
                        .radius = radius,
                        .columns = malloc(((size_t)spec->width + 2) * sizeof *self->columns)};
    if (!self->columns)
        return PLANET_NO_MEMORY;
    if (spec->piece)
        self->chart = chart_of(spec->piece);
    else if (spec->projection == PLANET_PROJECTION_LOCAL)
        self->plane = window_plane_at(spec->window.lat, spec->window.lon);
    for (int column = -1; column <= spec->width; column++)
        self->kind->place_column(self, column, self->columns[column + 1]);
    return PLANET_OK;
}

double map_frame_step(const map_frame *self, int row) {
    return self->kind->directions == mercator_directions
               ? mercator_step(self->spec, row)
               : self->kind->spacing(self->spec, self->radius) / self->radius;
}
