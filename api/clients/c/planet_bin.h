/* Decodes planetd's .bin planets, tiles and patches (docs/bin-format.md). C99 or C++; link with -lz
 * -lm.
 *
 *     #define PLANET_BIN_IMPLEMENTATION   // in one source file
 *     #include "planet_bin.h"
 *
 *     planet_bin_mesh mesh;
 *     const char *error = planet_bin_decode(bytes, size, &mesh);
 *     ...
 *     planet_bin_free(&mesh);
 *
 * Any input is safe to pass: a damaged file gives an error. */
#ifndef PLANET_BIN_H
#define PLANET_BIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Right-handed, with north along +Y. Lengths are metres. */
typedef struct planet_bin_mesh {
    size_t vertex_count, triangle_count;
    float *positions, *normals; /* x, y, z */
    uint8_t *colors;            /* sRGB red, green, blue, and 255 */
    uint8_t *biomes;            /* as in planet.json's legend */
    uint32_t *indices;          /* counter-clockwise from outside */
    double radius, step;        /* heights, or a piece's coordinates, are true to half a step */
    double origin[3];           /* positions are relative to it: 0 for a whole planet */
} planet_bin_mesh;

/* Returns NULL, or what is wrong; the mesh is then empty. */
const char *planet_bin_decode(const void *bytes, size_t size, planet_bin_mesh *mesh);
void planet_bin_free(planet_bin_mesh *mesh);

#ifdef __cplusplus
}
#endif
#endif

#if defined(PLANET_BIN_IMPLEMENTATION) && !defined(PLANET_BIN_IMPLEMENTED)
#define PLANET_BIN_IMPLEMENTED

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { PLANET_BIN_ICOSPHERE, PLANET_BIN_CUBE, PLANET_BIN_OCTAHEDRON, PLANET_BIN_PIECE };

typedef struct planet_bin_grid {
    int topology, gnomonic;
    size_t n, sheets, ring, block_vertices;
    double corners[10][4][3];
} planet_bin_grid;

static uint32_t planet_bin_u32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static double planet_bin_f64(const uint8_t *at) {
    uint64_t bits = planet_bin_u32(at) | (uint64_t)planet_bin_u32(at + 4) << 32;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void planet_bin_ring_corner(const planet_bin_grid *grid, int lower, size_t k, double *out) {
    static const double cube[3][3] = {{1, -1, 1}, {1, 1, -1}, {-1, 1, 1}};
    k %= grid->ring;
    if (grid->topology == PLANET_BIN_CUBE) {
        for (int axis = 0; axis < 3; axis++)
            out[axis] = lower ? -cube[(k + 2) % 3][axis] : cube[k][axis];
        return;
    }
    double angle = 6.283185307179586 * ((double)k + 0.5 * lower) / (double)grid->ring;
    double y = grid->topology == PLANET_BIN_ICOSPHERE ? sqrt(0.2) : 0;
    out[0] = sqrt(1 - y * y) * cos(angle);
    out[1] = lower ? -y : y;
    out[2] = -sqrt(1 - y * y) * sin(angle);
}

static void planet_bin_place_corners(planet_bin_grid *grid) {
    for (size_t sheet = 0; sheet < grid->sheets; sheet++) {
        double(*corners)[3] = grid->corners[sheet];
        int lower = sheet >= grid->ring;
        for (int axis = 0; axis < 3; axis++) {
            corners[2][axis] = axis == 1 || grid->topology == PLANET_BIN_CUBE;
            corners[1][axis] = -corners[2][axis];
        }
        planet_bin_ring_corner(grid, lower, sheet, corners[0]);
        planet_bin_ring_corner(grid, lower, sheet + 1, corners[3]);
        if (lower)
            planet_bin_ring_corner(grid, 0, sheet + 1, corners[2]);
        else if (grid->sheets > grid->ring)
            planet_bin_ring_corner(grid, 1, sheet, corners[1]);
    }
}

static double planet_bin_ease(const planet_bin_grid *grid, size_t steps) {
    double w = (double)steps / (double)grid->n, u = 2 * w - 1;
    if (grid->topology != PLANET_BIN_CUBE)
        return w - (grid->topology == PLANET_BIN_ICOSPHERE ? 0.1875 : 0.375) * w * w * w;
    return grid->gnomonic ? w : (1 + u / sqrt(1.75 - 0.75 * u * u)) / 2;
}

static void planet_bin_place(const planet_bin_grid *grid, size_t vertex, double distance,
                             float *out) {
    size_t n = grid->n, sheet = vertex / n / n, column = vertex % n, row = vertex / n % n;
    if (vertex >= grid->sheets * n * n) {
        int south = vertex > grid->sheets * n * n;
        sheet = south ? grid->sheets - 1 : 0;
        column = south ? n : 0;
        row = n - column;
    }
    double weights[4] = {0, 0, 0, 0}, point[3] = {0, 0, 0};
    if (grid->topology == PLANET_BIN_CUBE) {
        weights[1] = planet_bin_ease(grid, column);
        weights[2] = planet_bin_ease(grid, row);
        weights[0] = 1 - weights[1] - weights[2];
    } else {
        size_t low = column < row ? column : row, high = column + row - low;
        weights[0] = planet_bin_ease(grid, n - high);
        weights[column < row ? 2 : 1] = planet_bin_ease(grid, high - low);
        weights[3] = planet_bin_ease(grid, low);
    }
    for (int corner = 0; corner < 4; corner++)
        for (int axis = 0; axis < 3; axis++)
            point[axis] += weights[corner] * grid->corners[sheet][corner][axis];
    distance /= sqrt(point[0] * point[0] + point[1] * point[1] + point[2] * point[2]);
    for (int axis = 0; axis < 3; axis++)
        out[axis] = (float)(point[axis] * distance);
}

/* Column and row run to n: a sheet's far edges belong to its neighbours. */
static uint32_t planet_bin_vertex(const planet_bin_grid *grid, size_t sheet, size_t column,
                                  size_t row) {
    size_t n = grid->n, ring = grid->ring, bottom = grid->sheets - ring, next = (sheet + 1) % ring;
    if (column < n && row < n)
        return (uint32_t)((sheet * n + row) * n + column);
    if (column == 0 && sheet < ring)
        return (uint32_t)(grid->sheets * n * n);
    if (row == 0 && sheet >= bottom)
        return (uint32_t)(grid->sheets * n * n + 1);
    if (column < n)
        return sheet < ring ? planet_bin_vertex(grid, next, 0, n - column)
                            : planet_bin_vertex(grid, next, column, 0);
    return sheet < bottom ? planet_bin_vertex(grid, sheet + ring, 0, row)
                          : planet_bin_vertex(grid, bottom + next, n - row, 0);
}

/* Adds the area of the triangle (at, next, last) to the normal of its first corner. */
static void planet_bin_add_wedge(planet_bin_mesh *mesh, size_t at, size_t next, size_t last) {
    double a[3], b[3];
    for (size_t axis = 0; axis < 3; axis++) {
        a[axis] =
            (mesh->positions[3 * next + axis] - mesh->positions[3 * at + axis]) / mesh->radius;
        b[axis] =
            (mesh->positions[3 * last + axis] - mesh->positions[3 * at + axis]) / mesh->radius;
    }
    for (size_t axis = 0; axis < 3; axis++)
        mesh->normals[3 * at + axis] +=
            (float)(a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3]);
}

static void planet_bin_scale_normals(planet_bin_mesh *mesh) {
    for (float *normal = mesh->normals; normal < mesh->normals + 3 * mesh->vertex_count;
         normal += 3) {
        double length = sqrt((double)normal[0] * normal[0] + (double)normal[1] * normal[1] +
                             (double)normal[2] * normal[2]);
        for (int axis = 0; axis < 3 && length > 0; axis++)
            normal[axis] = (float)(normal[axis] / length);
    }
}

static void planet_bin_connect(const planet_bin_grid *grid, planet_bin_mesh *mesh) {
    static const int cuts[2][6] = {{0, 2, 3, 0, 1, 2}, {0, 1, 3, 3, 1, 2}};
    size_t n = grid->n;
    int cube = grid->topology == PLANET_BIN_CUBE;
    for (size_t cell = 0; cell < grid->sheets * n * n; cell++) {
        size_t column = cell % n, row = cell / n % n;
        uint32_t quad[4], *out = mesh->indices + 6 * cell;
        for (size_t i = 0; i < 4; i++)
            quad[i] =
                planet_bin_vertex(grid, cell / n / n, column + (i == 1 || i == 2), row + i / 2);
        for (int i = 0; i < 6; i++)
            out[i] = quad[cuts[cube && (2 * column < n) != (2 * row < n)][i]];
        for (int i = 0; cube && i < 4; i++)
            planet_bin_add_wedge(mesh, quad[i], quad[(i + 1) % 4], quad[(i + 3) % 4]);
        for (int i = 0; !cube && i < 6; i++)
            planet_bin_add_wedge(mesh, out[i], out[i / 3 * 3 + (i + 1) % 3],
                                 out[i / 3 * 3 + (i + 2) % 3]);
    }
    planet_bin_scale_normals(mesh);
}

/* Turns residuals into values. Sums wrap round, which also makes them right modulo 256. */
static void planet_bin_add_predictions(uint32_t *values, size_t count, size_t width) {
    for (size_t i = 1, column = 1 % width; i < count;
         i++, column = column + 1 < width ? column + 1 : 0)
        values[i] += (column ? values[i - 1] : 0) +
                     (i >= width ? values[i - width] - (column ? values[i - width - 1] : 0) : 0);
}

static int planet_bin_read_planes(const planet_bin_grid *grid, const uint8_t *planes, size_t size,
                                  size_t first, size_t count, uint32_t *values,
                                  planet_bin_mesh *mesh) {
    size_t used = 5 * count;
    for (size_t i = 0; i < count && used <= size; i++) {
        uint32_t code = planes[i];
        if (code == 255 && (used += 4) <= size)
            code = planet_bin_u32(planes + used - 4);
        values[i] = code >> 1 ^ (0 - (code & 1));
    }
    if (used != size)
        return 0;
    planet_bin_add_predictions(values, count, grid->n);
    for (size_t i = 0; i < count; i++)
        planet_bin_place(grid, first + i, mesh->radius + (int32_t)values[i] * mesh->step,
                         mesh->positions + 3 * (first + i));
    uint8_t *colors = mesh->colors + 4 * first;
    for (size_t channel = 0; channel < 3; channel++) {
        for (size_t i = 0; i < count; i++)
            values[i] = planes[(1 + channel) * count + i];
        planet_bin_add_predictions(values, count, grid->n);
        for (size_t i = 0; i < count; i++)
            colors[4 * i + channel] = (uint8_t)values[i];
    }
    for (uint8_t *color = colors; color < colors + 4 * count; color += 4) {
        color[0] = (uint8_t)(color[0] + color[1]);
        color[2] = (uint8_t)(color[2] + color[1]);
        color[3] = 255;
    }
    memcpy(mesh->biomes + first, planes + 4 * count, count);
    return 1;
}

/* The size inflated, or 0. */
static size_t planet_bin_inflate(const uint8_t *packed, size_t size, uint8_t *out, size_t room) {
    z_stream stream;
    memset(&stream, 0, sizeof stream);
    stream.next_in = (Bytef *)packed;
    stream.avail_in = (uInt)size;
    stream.next_out = out;
    stream.avail_out = (uInt)room;
    int whole = inflateInit2(&stream, -15) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END &&
                stream.avail_in == 0;
    inflateEnd(&stream);
    return whole ? room - stream.avail_out : 0;
}

static const char *planet_bin_read_blocks(const planet_bin_grid *grid, const uint8_t *at,
                                          const uint8_t *end, planet_bin_mesh *mesh) {
    size_t most = grid->block_vertices;
    uint32_t *values = (uint32_t *)calloc(most, 4 + 9);
    if (!values)
        return "out of memory";
    uint8_t *planes = (uint8_t *)(values + most);
    size_t first = 0;
    for (; first < mesh->vertex_count && end - at >= 4; first += most) {
        size_t size = planet_bin_u32(at), left = mesh->vertex_count - first;
        if (size > (size_t)(end - at) - 4 ||
            !planet_bin_read_planes(grid, planes,
                                    planet_bin_inflate(at + 4, size, planes, 9 * most), first,
                                    left < most ? left : most, values, mesh))
            break;
        at += 4 + size;
    }
    free(values);
    return first >= mesh->vertex_count && at == end ? NULL : "a block is malformed";
}

static const char *planet_bin_allocate(planet_bin_mesh *mesh) {
    mesh->positions = (float *)calloc(mesh->vertex_count, 3 * sizeof(float));
    mesh->normals = (float *)calloc(mesh->vertex_count, 3 * sizeof(float));
    mesh->colors = (uint8_t *)calloc(mesh->vertex_count, 4);
    mesh->biomes = (uint8_t *)calloc(mesh->vertex_count, 1);
    mesh->indices = (uint32_t *)calloc(mesh->triangle_count, 3 * sizeof(uint32_t));
    return mesh->positions && mesh->normals && mesh->colors && mesh->biomes && mesh->indices
               ? NULL
               : "out of memory";
}

static const char *planet_bin_read_header(const uint8_t *file, size_t size, planet_bin_grid *grid,
                                          planet_bin_mesh *mesh) {
    static const size_t sheets[] = {10, 6, 4}, rings[] = {5, 3, 4};
    uint64_t n = planet_bin_u32(file + 8), block = n * planet_bin_u32(file + 12);
    if (file[6] > PLANET_BIN_OCTAHEDRON || file[7] > 1 || n > 16384 || block == 0 ||
        block > 1 << 20)
        return "the header is malformed";
    grid->topology = file[6];
    grid->gnomonic = file[7];
    grid->n = (size_t)n;
    grid->sheets = sheets[file[6]];
    grid->ring = rings[file[6]];
    grid->block_vertices = (size_t)block;
    mesh->vertex_count = grid->sheets * grid->n * grid->n + 2;
    mesh->triangle_count = 2 * (mesh->vertex_count - 2);
    /* Deflate shrinks nothing by more than 1032 times, so a small file cannot claim much memory. */
    return mesh->vertex_count / 207 > size ? "the file is too short for its resolution" : NULL;
}

static const char *planet_bin_read_planet(const uint8_t *file, size_t size, planet_bin_mesh *mesh) {
    planet_bin_grid grid;
    const char *error = planet_bin_read_header(file, size, &grid, mesh);
    if (error || (error = planet_bin_allocate(mesh)))
        return error;
    planet_bin_place_corners(&grid);
    error = planet_bin_read_blocks(&grid, file + 32, file + size - 4, mesh);
    if (!error)
        planet_bin_connect(&grid, mesh);
    return error;
}

/* Past the end it gives zeros, and moves *at on so that the caller can tell. */
static uint32_t planet_bin_code(const uint8_t *codes, size_t size, size_t *at) {
    uint32_t code = 0, byte = 0x80;
    for (int shift = 0; byte & 0x80 && shift < 32; shift += 7, ++*at) {
        byte = *at < size ? codes[*at] : 0;
        code |= (byte & 0x7F) << shift;
    }
    return code >> 1 ^ (0 - (code & 1));
}

static int planet_bin_read_codes(const uint8_t *codes, size_t size, planet_bin_mesh *mesh) {
    size_t at = 0;
    for (size_t channel = 0; channel < 10; channel++) {
        uint32_t value = 0, change = 0;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            change = planet_bin_code(codes, size, &at) + (channel < 3 ? change : 0);
            value += change;
            if (channel < 3)
                mesh->positions[3 * i + channel] = (float)((int32_t)value * mesh->step);
            else if (channel < 6)
                mesh->normals[3 * i + channel - 3] = (float)(int32_t)value;
            else if (channel < 9)
                mesh->colors[4 * i + channel - 6] = (uint8_t)value;
            else
                mesh->biomes[i] = (uint8_t)value;
            mesh->colors[4 * i + 3] = 255;
        }
    }
    planet_bin_scale_normals(mesh);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        if ((mesh->indices[i] = planet_bin_code(codes, size, &at) +
                                (i < 6 ? 0 : mesh->indices[i - 6])) >= mesh->vertex_count)
            return 0;
    return at == size;
}

static const char *planet_bin_read_piece(const uint8_t *file, size_t size, planet_bin_mesh *mesh) {
    mesh->vertex_count = planet_bin_u32(file + 8);
    mesh->triangle_count = planet_bin_u32(file + 12);
    uint64_t values = 10 * (uint64_t)mesh->vertex_count + 3 * (uint64_t)mesh->triangle_count;
    if (size < 60 || !mesh->vertex_count || !mesh->triangle_count || values > 1 << 26 ||
        values / 1032 > size)
        return "the header is malformed";
    for (size_t axis = 0; axis < 3; axis++)
        mesh->origin[axis] = planet_bin_f64(file + 32 + 8 * axis);
    uint8_t *codes = (uint8_t *)malloc(5 * (size_t)values);
    const char *error = codes ? planet_bin_allocate(mesh) : "out of memory";
    if (!error &&
        !planet_bin_read_codes(
            codes, planet_bin_inflate(file + 56, size - 60, codes, 5 * (size_t)values), mesh))
        error = "the piece is malformed";
    free(codes);
    return error;
}

const char *planet_bin_decode(const void *bytes, size_t size, planet_bin_mesh *mesh) {
    const uint8_t *file = (const uint8_t *)bytes;
    memset(mesh, 0, sizeof *mesh);
    if (size < 36 || memcmp(file, "PLNT", 4) != 0)
        return "this is not a planetd .bin file";
    if (file[4] != 1 || file[5] != 0)
        return "the file's version is newer than this decoder";
    if (crc32_z(0, file, size - 4) != planet_bin_u32(file + size - 4))
        return "the checksum is wrong: the file is damaged or cut short";
    mesh->radius = planet_bin_f64(file + 16);
    mesh->step = planet_bin_f64(file + 24);
    int sane = mesh->radius > 1e-20 && mesh->radius < 1e20 && mesh->step >= 0 &&
               mesh->step <= mesh->radius;
    const char *error = !sane                         ? "the header is malformed"
                        : file[6] == PLANET_BIN_PIECE ? planet_bin_read_piece(file, size, mesh)
                                                      : planet_bin_read_planet(file, size, mesh);
    if (error)
        planet_bin_free(mesh);
    return error;
}

void planet_bin_free(planet_bin_mesh *mesh) {
    free(mesh->positions);
    free(mesh->normals);
    free(mesh->colors);
    free(mesh->biomes);
    free(mesh->indices);
    memset(mesh, 0, sizeof *mesh);
}

#endif
