#include "api/formats/bin.h"

#include <isa-l/crc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/compress/residuals.h"

enum { BLOCK_VERTICES = 32768, PLANES = 5, ESCAPE = 255 };

typedef struct bin_header {
    char magic[4];
    uint16_t version;
    uint8_t topology, mapping;
    uint32_t resolution, block_rows;
    double radius, height_step;
} bin_header;

_Static_assert(sizeof(bin_header) == 32, "the header has no padding");

typedef struct bin_job {
    const planet_mesh *mesh;
    bin_header header;
} bin_job;

/* Replaces each value by what is left after predicting it. Backwards, so that it works in place. */
static void subtract_predictions(int32_t *values, size_t count, size_t width) {
    for (size_t row = slice_count(count, width); row-- > 0;) {
        slice_span span = slice_at(row, count, width);
        int32_t *here = values + span.first;
        const int32_t *above = row ? here - width : NULL;
        for (size_t i = span.count - 1; i > 0; i--)
            here[i] -= here[i - 1] + (above ? above[i] - above[i - 1] : 0);
        here[0] -= above ? above[0] : 0;
    }
}

/* Returns the size of the planes, with the escaped heights that follow them. */
static size_t fill_planes(const bin_job *job, slice_span span, int32_t *values, uint8_t *planes) {
    const float *heights = (const float *)job->mesh->streams[PLANET_STREAM_ELEVATION] + span.first;
    const float *biomes = (const float *)job->mesh->streams[PLANET_STREAM_BIOME] + span.first;
    const uint8_t *colors =
        (const uint8_t *)job->mesh->streams[PLANET_STREAM_SRGB] + 4 * span.first;
    size_t count = span.count, width = job->header.resolution, size = PLANES * count;
    double per_step = 1 / job->header.height_step;
    for (size_t i = 0; i < count; i++)
        values[i] = (int32_t)(heights[i] * per_step + (0x1p28 + 0.5)) - (1 << 28);
    subtract_predictions(values, count, width);
    for (size_t i = 0; i < count; i++) {
        uint32_t code = (uint32_t)values[i] << 1 ^ (values[i] < 0 ? UINT32_MAX : 0);
        planes[i] = (uint8_t)(code < ESCAPE ? code : ESCAPE);
        if (code >= ESCAPE) {
            memcpy(planes + size, &code, sizeof code);
            size += sizeof code;
        }
    }
    for (size_t channel = 0; channel < 3; channel++) {
        for (size_t i = 0; i < count; i++)
            values[i] = colors[4 * i + channel] - (channel == 1 ? 0 : colors[4 * i + 1]);
        subtract_predictions(values, count, width);
        for (size_t i = 0; i < count; i++)
            planes[(1 + channel) * count + i] = (uint8_t)values[i];
    }
    for (size_t i = 0; i < count; i++)
        planes[4 * count + i] = (uint8_t)biomes[i];
    return size;
}

/* Each plane deserves a Huffman code of its own. */
static void deflate_planes(const uint8_t *planes, size_t size, size_t plane_size, text *out) {
    uint32_t packed_size = 0;
    text_add_bytes(out, &packed_size, sizeof packed_size);
    for (size_t at = 0, count = 0; at < size; at += count) {
        count = at < PLANES * plane_size ? plane_size : size - at;
        deflate_residuals(out, planes + at, count, at + count == size);
    }
    packed_size = (uint32_t)(out->size - sizeof packed_size);
    if (!out->failed)
        memcpy(out->data, &packed_size, sizeof packed_size);
}

static size_t block_vertices(const bin_header *header) {
    return (size_t)header->block_rows * header->resolution;
}

static planet_status write_block(void *data, size_t index, text *out) {
    const bin_job *job = data;
    slice_span span = slice_at(index, job->mesh->vertex_count, block_vertices(&job->header));
    int32_t *values = malloc(span.count * (2 * sizeof *values + PLANES));
    if (!values)
        return PLANET_NO_MEMORY;
    uint8_t *planes = (uint8_t *)(values + span.count);
    deflate_planes(planes, fill_planes(job, span, values, planes), span.count, out);
    free(values);
    return PLANET_OK;
}

/* As fine as 16-bit positions; finer where the relief or the cells are so small that steps would
 * show in the normals. */
static double height_step(const planet_grid *grid, const planet_info *info) {
    double step = fmin(info->radius * 0x1p-15, planet_grid_spacing(grid, info->radius) / 128);
    double extent = fmax(-info->height_min, info->height_max);
    return extent > 0 ? fmin(step, extent / 1024) : step;
}

planet_status bin_write(const planet_mesh *mesh, const planet_grid *grid, const planet_info *info,
                        const planet_runner *runner, body *out) {
    bin_job job = {mesh,
                   {{'P', 'L', 'N', 'T'},
                    BIN_VERSION,
                    (uint8_t)grid->topology,
                    (uint8_t)grid->mapping,
                    (uint32_t)grid->resolution,
                    (uint32_t)slice_count(BLOCK_VERTICES, (size_t)grid->resolution),
                    info->radius,
                    height_step(grid, info)}};
    body_add_bytes(out, &job.header, sizeof job.header);
    planet_status status =
        body_add_slices(out, runner, slice_count(mesh->vertex_count, block_vertices(&job.header)),
                        write_block, &job);
    return status == PLANET_OK ? bin_add_checksum(out) : status;
}

planet_status bin_add_checksum(body *file) {
    uint32_t check = 0;
    for (size_t i = 0; i < file->count; i++)
        check = crc32_gzip_refl(check, file->blocks[i].data, file->blocks[i].size);
    body_add_bytes(file, &check, sizeof check);
    return body_status(file);
}
