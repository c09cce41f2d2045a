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

static size_t row_bytes_of(const png_image *image) {
    return (size_t)image->width * image->pixel_bytes;
}

size_t png_band_rows(const png_image *image) {
    size_t rows = (64 << 10) / row_bytes_of(image),
           least = image->least_rows ? image->least_rows : 32;
    return rows < least ? least : rows;
}

typedef struct png_band {
    text chunk;
    uint32_t check; /* Adler-32 */
} png_band;

typedef struct png_job {
    const png_image *images;
    size_t count;
    row_set_source rows;
    const void *data;
    size_t band_rows, band_count;
    png_band *bands; /* all of the first image's, then the next's */
} png_job;

/* `filtered` has room for a byte more in each row. */
static void encode_band(const png_image *image, slice_span rows, uint8_t *pixels, uint8_t *filtered,
                        png_band *out) {
    size_t row_bytes = row_bytes_of(image), size = rows.count * row_bytes;
    uint16_t *samples = (uint16_t *)pixels;
    for (size_t i = 0; image->pixel_bytes == 2 && i < size / 2; i++)
        samples[i] = __builtin_bswap16(samples[i]);
    for (size_t row = 0; row < rows.count; row++)
        filter_row(pixels + row * row_bytes, row ? pixels + (row - 1) * row_bytes : NULL, row_bytes,
                   image->pixel_bytes, filtered + row * (row_bytes + 1));
    out->check = isal_adler32(1, filtered, size + rows.count);
    size_t chunk = begin_chunk(&out->chunk, "IDAT");
    if (rows.first == 0)
        text_add(&out->chunk, "\x78\x01");
    deflate_residuals(&out->chunk, filtered, size + rows.count,
                      rows.first + rows.count == (size_t)image->height);
    end_chunk(&out->chunk, chunk);
    text_trim(&out->chunk);
}

static planet_status write_band(void *data, size_t index) {
    const png_job *job = data;
    slice_span rows = slice_at(index, (size_t)job->images->height, job->band_rows);
    uint8_t *pixels[PNG_SET_MAX] = {0};
    planet_status status = PLANET_OK;
    for (size_t i = 0; i < job->count; i++) {
        pixels[i] = malloc(rows.count * (2 * row_bytes_of(&job->images[i]) + 1));
        status = pixels[i] ? status : PLANET_NO_MEMORY;
    }
    if (status == PLANET_OK)
        status = job->rows(job->data, (int)rows.first, (int)rows.count, pixels);
    for (size_t i = 0; i < job->count; i++) {
        if (status == PLANET_OK)
            encode_band(&job->images[i], rows, pixels[i],
                        pixels[i] + rows.count * row_bytes_of(&job->images[i]),
                        &job->bands[i * job->band_count + index]);
        free(pixels[i]);
    }
    return status;
}

static void join_bands(const png_job *job, const png_image *image, png_band *bands, body *out) {
    text frame = {0};
    write_header(image, &frame);
    body_adopt_text(out, &frame);
    uLong check = 1;
    for (size_t i = 0; i < job->band_count; i++) {
        size_t rows = slice_at(i, (size_t)image->height, job->band_rows).count;
        check = adler32_combine(check, bands[i].check, (z_off_t)(rows * (row_bytes_of(image) + 1)));
        body_adopt_text(out, &bands[i].chunk);
    }
    size_t chunk = begin_chunk(&frame, "IDAT");
    add_big_endian(&frame, (uint32_t)check);
    end_chunk(&frame, chunk);
    end_chunk(&frame, begin_chunk(&frame, "IEND"));
    body_adopt_text(out, &frame);
}

planet_status png_write_set(const png_image *images, size_t count, row_set_source rows,
                            const void *data, const planet_runner *runner, body *outs) {
    png_job job = {images, count, rows, data, png_band_rows(images), 0, NULL};
    job.band_count = slice_count((size_t)images->height, job.band_rows);
    job.bands = calloc(count * job.band_count, sizeof *job.bands);
    if (!job.bands)
        return PLANET_NO_MEMORY;
    planet_status status = planet_run(runner, job.band_count, write_band, &job);
    for (size_t i = 0; i < count; i++) {
        join_bands(&job, &images[i], job.bands + i * job.band_count, &outs[i]);
        status = status == PLANET_OK ? body_status(&outs[i]) : status;
    }
    free(job.bands);
    return status;
}

static planet_status rows_of_one(const void *data, int first_row, int rows, uint8_t *const *out) {
    const png_image *image = data;
    if (image->rows)
        return image->rows(image->data, first_row, rows, *out);
    memcpy(*out, (const uint8_t *)image->data + (size_t)first_row * row_bytes_of(image),
           (size_t)rows * row_bytes_of(image));
    return PLANET_OK;
}

planet_status png_write(const png_image *image, const planet_runner *runner, body *out) {
    return png_write_set(image, 1, rows_of_one, image, runner, out);
}
