#include <spng.h>
#include <stdlib.h>

#include "api/recipe/decoders.h"

static bool refuse_png(int error, const char *path, problem *why) {
    return error == SPNG_EMEM
               ? refuse_no_memory(why)
               : refuse_at_path(why, path, "is a PNG that is damaged or cut short: %s.",
                                spng_strerror(error));
}

/* Colour becomes grey. An interlaced row holds only some columns, so `row` starts as the
 * image's. */
static int decode_rows(spng_ctx *decoder, const planet_image *image, uint16_t *samples,
                       uint16_t (*row)[4], const recipe_reader *reader) {
    size_t width = (size_t)image->width, channels = (size_t)image->channels;
    struct spng_row_info next;
    int error = spng_decode_image(decoder, NULL, 0, SPNG_FMT_RGBA16,
                                  SPNG_DECODE_PROGRESSIVE | SPNG_DECODE_TRNS);
    while (!error && !runner_has_cancelled(reader->room.runner) &&
           !(error = spng_get_row_info(decoder, &next))) {
        uint16_t *out = samples + next.row_num * width * channels;
        for (size_t x = 0; next.pass > 0 && x < width; x++) {
            row[x][0] = row[x][1] = row[x][2] = out[x * channels];
            row[x][3] = out[x * channels + channels - 1];
        }
        error = spng_decode_row(decoder, row, width * sizeof *row);
        for (size_t x = 0; x < width; x++) {
            out[x * channels + channels - 1] = row[x][3];
            out[x * channels] = (uint16_t)image_grey(reader, row[x][0], row[x][1], row[x][2]);
        }
    }
    return error == SPNG_EOI ? 0 : error;
}

static bool decode(spng_ctx *decoder, const text *file, const char *path, recipe_reader *reader,
                   planet_image *out) {
    struct spng_ihdr header;
    struct spng_trns transparent;
    /* Compressed text and colour profiles could inflate without bound. */
    spng_set_chunk_limits(decoder, 16 << 20, 32 << 20);
    int error = spng_set_png_buffer(decoder, file->data, file->size);
    if (error || (error = spng_get_ihdr(decoder, &header)))
        return refuse_png(error, path, reader->why);
    /* Looking for transparency reads on past the header, which a quick reader must not do. */
    bool clear =
        header.color_type & 4 || (!reader->quick && spng_get_trns(decoder, &transparent) == 0);
    uint16_t *samples = image_admit(header.width, header.height, clear ? 2 : 1, path, reader, out);
    if (!samples)
        return false;
    uint16_t(*row)[4] = calloc(header.width, sizeof *row);
    error = row ? decode_rows(decoder, out, samples, row, reader) : SPNG_EMEM;
    free(row);
    return error ? refuse_png(error, path, reader->why)
                 : room_is_still_wanted(reader->room, reader->why);
}

bool png_decode(const text *file, const char *path, recipe_reader *reader, planet_image *out) {
    spng_ctx *decoder = spng_ctx_new(0);
    bool decoded =
        decoder ? decode(decoder, file, path, reader, out) : refuse_no_memory(reader->why);
    spng_ctx_free(decoder);
    return decoded;
}
