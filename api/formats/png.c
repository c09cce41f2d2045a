#include "api/formats/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "api/compress/residuals.h"

enum { FILTER_SUB = 1, FILTER_PAETH = 4 };

static void add_big_endian(text *out, uint32_t value) {
    value = __builtin_bswap32(value);
    text_add_bytes(out, &value, 4);
}

static size_t begin_chunk(text *out, const char *type) {
    add_big_endian(out, 0);
    text_add(out, type);
    return out->size;
}

static void end_chunk(text *out, size_t start) {
    if (out->failed)
        return;
    uint32_t size = __builtin_bswap32((uint32_t)(out->size - start));
    memcpy(out->data + start - 8, &size, 4);
    add_big_endian(
        out, crc32_gzip_refl(0, (const uint8_t *)out->data + start - 4, out->size - start + 4));
}

static void write_header(const png_image *image, text *out) {
    static const uint8_t color_types[] = {[1] = 0, [2] = 0, [3] = 2, [4] = 6};
    text_add(out, "\x89PNG\r\n\x1A\n");
    size_t chunk = begin_chunk(out, "IHDR");
    add_big_endian(out, (uint32_t)image->width);
    add_big_endian(out, (uint32_t)image->height);
    const uint8_t format[5] = {image->pixel_bytes == 2 ? 16 : 8,
                               image->palette ? 3 : color_types[image->pixel_bytes]};
    text_add_bytes(out, format, sizeof format);
    end_chunk(out, chunk);
    if (!image->palette)
        return;
    chunk = begin_chunk(out, "PLTE");
    for (size_t i = 0; i < image->palette_size; i++)
        text_add_bytes(out, image->palette[i], 3);
    end_chunk(out, chunk);
    if (image->palette[0][3] == 255)
        return;
    chunk = begin_chunk(out, "tRNS");
    for (size_t i = 0; i < image->palette_size; i++)
        text_add_byte(out, image->palette[i][3]);
    end_chunk(out, chunk);
}

static int16_t distance(int difference) {
    int16_t narrow = (int16_t)difference, negated = (int16_t)-narrow;
    return (int16_t)(narrow > negated ? narrow : negated);
}

/* A band's first row has no row above it to predict from: another thread has that. */
static void filter_row(const uint8_t *row, const uint8_t *above, size_t size, size_t step,
                       uint8_t *restrict out) {
    *out++ = above ? FILTER_PAETH : FILTER_SUB;
    for (size_t i = 0; i < step; i++)
        out[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
    if (!above) {
        for (size_t i = step; i < size; i++)
            out[i] = (uint8_t)(row[i] - row[i - step]);
        return;
    }
    for (size_t i = step; i < size; i++) {
        uint8_t left = row[i - step], up = above[i], corner = above[i - step];
        int16_t to_left = distance(up - corner), to_up = distance(left - corner),
                to_corner = distance(left + up - 2 * corner);
        uint8_t other = to_up <= to_corner ? up : corner;
        out[i] =
            (uint8_t)(row[i] - (to_left <= (to_up < to_corner ? to_up : to_corner) ? left : other));
    }
}

size_t png_band_rows(size_t row_bytes) {
    size_t rows = (64 << 10) / row_bytes;
    return rows < 32 ? 32 : rows;
}

typedef struct png_job {
    const png_image *image;
    size_t row_bytes, band_rows;
    uint32_t *checks; /* Adler-32 of each band */
} png_job;

static planet_status write_band(void *data, size_t index, text *out) {
    const png_job *job = data;
    const png_image *image = job->image;
    slice_span rows = slice_at(index, (size_t)image->height, job->band_rows);
    size_t row_bytes = job->row_bytes, size = rows.count * row_bytes,
           filtered_size = size + rows.count;
    uint8_t *pixels = malloc(size + filtered_size);
    if (!pixels)
        return PLANET_NO_MEMORY;
    uint8_t *filtered = pixels + size;
    planet_status status = PLANET_OK;
    if (image->rows)
        status = image->rows(image->data, (int)rows.first, (int)rows.count, pixels);
    else
        memcpy(pixels, (const uint8_t *)image->data + rows.first * row_bytes, size);
    if (status == PLANET_OK) {
        uint16_t *samples = (uint16_t *)pixels;
        for (size_t i = 0; image->pixel_bytes == 2 && i < size / 2; i++)
            samples[i] = __builtin_bswap16(samples[i]);
        for (size_t row = 0; row < rows.count; row++)
            filter_row(pixels + row * row_bytes, row ? pixels + (row - 1) * row_bytes : NULL,
                       row_bytes, image->pixel_bytes, filtered + row * (row_bytes + 1));
        job->checks[index] = isal_adler32(1, filtered, filtered_size);
        size_t chunk = begin_chunk(out, "IDAT");
        if (index == 0)
            text_add(out, "\x78\x01");
        deflate_residuals(out, filtered, filtered_size,
                          rows.first + rows.count == (size_t)image->height);
        end_chunk(out, chunk);
    }
    free(pixels);
    return status;
}

planet_status png_write(const png_image *image, const planet_runner *runner, body *out) {
    size_t row_bytes = (size_t)image->width * image->pixel_bytes, height = (size_t)image->height;
    size_t band_rows = png_band_rows(row_bytes), bands = slice_count(height, band_rows);
    png_job job = {image, row_bytes, band_rows, calloc(bands, sizeof(uint32_t))};
    if (!job.checks)
        return PLANET_NO_MEMORY;
    text frame = {0};
    write_header(image, &frame);
    body_adopt_text(out, &frame);
    planet_status status = body_add_slices(out, runner, bands, write_band, &job);

    uLong check = 1;
    for (size_t i = 0; i < bands; i++)
        check = adler32_combine(check, job.checks[i],
                                (z_off_t)(slice_at(i, height, band_rows).count * (row_bytes + 1)));
    free(job.checks);
    size_t chunk = begin_chunk(&frame, "IDAT");
    add_big_endian(&frame, (uint32_t)check);
    end_chunk(&frame, chunk);
    end_chunk(&frame, begin_chunk(&frame, "IEND"));
    body_adopt_text(out, &frame);
    return status == PLANET_OK ? body_status(out) : status;
}
