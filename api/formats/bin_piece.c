#include <math.h>
#include <stdlib.h>

#include "api/base/cancel.h"
#include "api/compress/deflate.h"
#include "api/formats/bin.h"

enum { PIECE_KIND = 3, NORMAL_STEPS = 511, CHANNELS = 10, INDEX_LAG = 6 };

typedef struct piece_header {
    char magic[4];
    uint16_t version;
    uint8_t kind, unused;
    uint32_t vertices, triangles;
    double radius, step;
    planet_vec3 origin;
} piece_header;

_Static_assert(sizeof(piece_header) == 56, "the header has no padding");

static uint8_t *write_code(uint8_t *out, uint32_t residual) {
    uint32_t code = residual << 1 ^ (0 - (residual >> 31));
    for (; code >= 0x80; code >>= 7)
        *out++ = (uint8_t)(code | 0x80);
    *out++ = (uint8_t)code;
    return out;
}

static uint32_t whole(double value) {
    return (uint32_t)(int32_t)rint(fmax(fmin(value, INT32_MAX), INT32_MIN));
}

static uint32_t channel_value(const planet_mesh *mesh, double step, size_t channel, size_t vertex) {
    const uint8_t *color = (const uint8_t *)mesh->streams[PLANET_STREAM_SRGB] + 4 * vertex;
    if (channel < 3)
        return whole(((const float *)mesh->streams[PLANET_STREAM_POSITION])[3 * vertex + channel] /
                     step);
    if (channel < 6)
        return whole(
            ((const float *)mesh->streams[PLANET_STREAM_NORMAL])[3 * vertex + channel - 3] *
            NORMAL_STEPS);
    return channel < 9 ? color[channel - 6]
                       : whole(((const float *)mesh->streams[PLANET_STREAM_BIOME])[vertex]);
}

planet_status bin_write_piece(const planet_mesh *mesh, const planet_placement *placement,
                              double radius, const planet_runner *runner, body *out) {
    uint8_t *codes = malloc(5 * (CHANNELS * mesh->vertex_count + 3 * mesh->triangle_count)),
            *end = codes;
    if (!codes)
        return PLANET_NO_MEMORY;
    for (size_t channel = 0; channel < CHANNELS && !runner_has_cancelled(runner); channel++) {
        uint32_t last = 0, slope = 0;
        for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            uint32_t value = channel_value(mesh, placement->step, channel, vertex);
            end = write_code(end, value - last - slope);
            slope = channel < 3 ? value - last : 0;
            last = value;
        }
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        end =
            write_code(end, mesh->indices[i] - (i < INDEX_LAG ? 0 : mesh->indices[i - INDEX_LAG]));
    const piece_header header = {{'P', 'L', 'N', 'T'},
                                 BIN_VERSION,
                                 PIECE_KIND,
                                 0,
                                 (uint32_t)mesh->vertex_count,
                                 (uint32_t)mesh->triangle_count,
                                 radius,
                                 placement->step,
                                 placement->origin};
    text file = {0};
    text_add_bytes(&file, &header, sizeof header);
    deflate_whole(&file, codes, (size_t)(end - codes), 2, runner);
    free(codes);
    body_adopt_text(out, &file);
    return runner_has_cancelled(runner) ? PLANET_CANCELLED : bin_add_checksum(out);
}
