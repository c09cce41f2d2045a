#include "core/outputs/lod/chart.h"

bool piece_is_valid(const planet_piece *piece) {
    bool tile = piece->kind == PLANET_PIECE_TILE;
    if (piece->level < 0 || piece->level > (tile ? PLANET_LEVEL_MAX : PLANET_DEPTH_MAX) ||
        piece->rows < 1 || piece->rows > PLANET_ROWS_MAX)
        return false;
    int across = 1 << piece->level;
    return tile ? piece->face < PLANET_FACE_COUNT && piece->x >= 0 && piece->x < across &&
                      piece->y >= 0 && piece->y < across
                : piece->index >= 0 && piece->index < 8 * across * across &&
                      piece->edge_rows >= 1 && piece->edge_rows <= PLANET_ROWS_MAX;
}

double planet_piece_spacing(const planet_piece *piece, int rows, double radius) {
    return (float)(piece_angle(piece) / rows) * radius;
}

/* Clockwise from outside, as s and t are. Bits 0, 1 and 2 of the octant make x, y and
 * z negative. */
static void octant_corners(int octant, double size, vec3 corners[3]) {
    bool mirrored = __builtin_parity((unsigned)octant);
    corners[0] = (vec3){0, octant & 2 ? -size : size, 0};
    corners[mirrored ? 2 : 1] = (vec3){octant & 1 ? -size : size, 0, 0};
    corners[mirrored ? 1 : 2] = (vec3){0, 0, octant & 4 ? -size : size};
}

/* Children 0 to 2 keep that corner; 3 is the middle. */
static void descend(vec3 corners[3], int child) {
    const vec3 old[3] = {corners[0], corners[1], corners[2]};
    for (int i = 0; i < 3; i++)
        corners[i] = vec_scale(child == 3 ? vec_add(old[(i + 1) % 3], old[(i + 2) % 3])
                                          : vec_add(old[child], old[i]),
                               0.5);
}

static void patch_corners(int depth, int index, vec3 corners[3]) {
    octant_corners(index >> 2 * depth, 1 << depth, corners);
    while (depth-- > 0)
        descend(corners, index >> 2 * depth & 3);
}

static int patch_at(int depth, vec3 point) {
    int index = (point.x < 0) + 2 * (point.y < 0) + 4 * (point.z < 0);
    vec3 corners[3];
    octant_corners(index, 1 / (fabs(point.x) + fabs(point.y) + fabs(point.z)), corners);
    double weights[3] = {vec_dot(point, corners[0]), vec_dot(point, corners[1]),
                         vec_dot(point, corners[2])};
    while (depth-- > 0) {
        int child = weights[0] > 0.5 ? 0 : weights[1] > 0.5 ? 1 : weights[2] > 0.5 ? 2 : 3;
        for (int i = 0; i < 3; i++)
            weights[i] = child == 3 ? 1 - 2 * weights[i] : 2 * weights[i] - (i == child);
        index = 4 * index + child;
    }
    return index;
}

void planet_patch_neighbours(int depth, int index, int out[3]) {
    vec3 corners[3];
    patch_corners(depth, index, corners);
    for (int edge = 0; edge < 3; edge++)
        out[edge] = patch_at(
            depth, vec_step(vec_scale(vec_add(corners[edge], corners[(edge + 1) % 3]), 0.51),
                            corners[(edge + 2) % 3], -0.02));
}

/* Sines spread the octahedron's points evenly along its edges. */
static vec3 inflate_octahedron(vec3 point, double size) {
    double unused;
    sin_cos_degrees(90 * (point.x / size), &point.x, &unused);
    sin_cos_degrees(90 * (point.y / size), &point.y, &unused);
    sin_cos_degrees(90 * (point.z / size), &point.z, &unused);
    return vec_unit(point);
}

/* Edges are great circles, so that a patch's inside stays inside however few segments they have. */
static vec3 patch_mix(const chart *self, double right, double down, double rows) {
    const double shares[3] = {(rows - right - down) / rows, right / rows, down / rows};
    vec3 sum = {0};
    for (int i = 0; i < 3; i++) {
        double sine, unused;
        sin_cos_degrees(shares[i] * 90 / (1 << self->piece->level), &sine, &unused);
        sum = vec_step(sum, self->corners[i], sine);
    }
    return vec_unit(sum);
}

vec3 patch_point(const chart *self, int right, int down, int rows) {
    return patch_mix(self, right, down, rows);
}

vec3 tile_point(const planet_piece *tile, int column, int row) {
    double size = (double)tile->rows * (1 << tile->level), depth = size;
    double place[2] = {2 * ((double)tile->x * tile->rows + column) - size,
                       2 * ((double)tile->y * tile->rows + row) - size};
    for (int axis = 0; axis < 2; axis++) {
        depth -= fabs(place[axis]) > size ? 2 : 0;
        place[axis] = cube_offset(tile->mapping, clamp_d(place[axis] / size, -1, 1));
    }
    const cube_face *axes = &cube_faces[tile->face];
    vec3 centre = vec_scale(
        axes->centre, depth == size ? 1 : cube_offset(tile->mapping, max_d(depth / size, -1)));
    return vec_unit(vec_step(vec_step(centre, axes->right, place[0]), axes->down, place[1]));
}

vec3 chart_direction(const chart *self, double s, double t) {
    const planet_piece *piece = self->piece;
    if (piece->kind == PLANET_PIECE_PATCH)
        return patch_mix(self, s, t, 1);
    double width = 2.0 / (1 << piece->level);
    return vec_unit(cube_point(piece->face, cube_offset(piece->mapping, (piece->x + s) * width - 1),
                               cube_offset(piece->mapping, (piece->y + t) * width - 1)));
}

chart chart_of(const planet_piece *piece) {
    chart self = {.piece = piece};
    if (piece->kind == PLANET_PIECE_PATCH)
        patch_corners(piece->level, piece->index, self.corners);
    for (int i = 0; piece->kind == PLANET_PIECE_PATCH && i < 3; i++)
        self.corners[i] = inflate_octahedron(self.corners[i], 1 << piece->level);
    self.right =
        vec_unit(vec_sub(chart_direction(&self, 0.5, 0.25), chart_direction(&self, 0.25, 0.25)));
    return self;
}
