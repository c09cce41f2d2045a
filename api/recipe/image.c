#include "api/recipe/image.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/base64.h"
#include "api/base/json.h"

typedef struct stored_image {
    planet_image decoded; /* first, so that the core's pointer leads back here */
    text png;
} stored_image;

void image_free(const planet_image *image) {
    stored_image *stored = (stored_image *)image;
    if (!stored)
        return;
    free((void *)stored->decoded.samples);
    text_free(&stored->png);
    free(stored);
}

static bool refuse_png(int error, const char *path, problem *why) {
    if (error == SPNG_EMEM)
        return refuse_no_memory(why);
    return error == SPNG_ESIGNATURE
               ? refuse_at_path(
                     why, path,
                     "is not a PNG file. Save the image as PNG, and send that in base64.")
               : refuse_at_path(why, path, "is a PNG that is damaged or cut short: %s.",
                                spng_strerror(error));
}

/* Colour becomes its luma. An interlaced row holds only some columns, so `row` starts as the
 * image's. */
static int decode_rows(spng_ctx *decoder, const planet_image *image, uint16_t *samples,
                       uint16_t (*row)[4]) {
    size_t width = (size_t)image->width, channels = (size_t)image->channels;
    struct spng_row_info next;
    int error = spng_decode_image(decoder, NULL, 0, SPNG_FMT_RGBA16,
                                  SPNG_DECODE_PROGRESSIVE | SPNG_DECODE_TRNS);
    while (!error && !(error = spng_get_row_info(decoder, &next))) {
        uint16_t *out = samples + next.row_num * width * channels;
        for (size_t x = 0; next.pass > 0 && x < width; x++) {
            row[x][0] = row[x][1] = row[x][2] = out[x * channels];
            row[x][3] = out[x * channels + channels - 1];
        }
        error = spng_decode_row(decoder, row, width * sizeof *row);
        for (size_t x = 0; x < width; x++) {
            out[x * channels + channels - 1] = row[x][3];
            out[x * channels] =
                (uint16_t)((13933U * row[x][0] + 46871U * row[x][1] + 4732U * row[x][2] + 32768) >>
                           16);
        }
    }
    return error == SPNG_EOI ? 0 : error;
}

static bool decode(stored_image *self, spng_ctx *decoder, const char *path, recipe_reader *reader) {
    struct spng_ihdr header;
    struct spng_trns transparent;
    /* Compressed text and colour profiles could inflate without bound. */
    spng_set_chunk_limits(decoder, 16 << 20, 32 << 20);
    int error = spng_set_png_buffer(decoder, self->png.data, self->png.size);
    if (error || (error = spng_get_ihdr(decoder, &header)))
        return refuse_png(self->png.size < 8 || memcmp(self->png.data, "\x89PNG", 4) != 0
                              ? SPNG_ESIGNATURE
                              : error,
                          path, reader->why);
    size_t pixels = (size_t)header.width * header.height;
    reader->pixels += pixels;
    if (header.width > IMAGE_SIDE_MAX || header.height > IMAGE_SIDE_MAX ||
        reader->pixels > RECIPE_PIXELS_MAX)
        return refuse(reader->why, STATUS_OVER_LIMIT, path,
                      "%s is %u x %u pixels. The limit is %d a side, and %d pixels in all of a "
                      "recipe's images.",
                      path, header.width, header.height, IMAGE_SIDE_MAX, RECIPE_PIXELS_MAX);
    if (reader->quick)
        return refuse(reader->why, STATUS_DEFERRED, path, "%s has to be decoded.", path);
    int channels = header.color_type & 4 || spng_get_trns(decoder, &transparent) == 0 ? 2 : 1;
    uint16_t *samples = calloc(pixels, (size_t)channels * sizeof *samples),
             (*row)[4] = calloc(header.width, sizeof *row);
    self->decoded = (planet_image){(int)header.width, (int)header.height, channels, samples};
    error = samples && row ? decode_rows(decoder, &self->decoded, samples, row) : SPNG_EMEM;
    free(row);
    return !error || refuse_png(error, path, reader->why);
}

/* Takes over `png`. */
static bool store(text *png, const char *path, recipe_reader *reader, const planet_image **out) {
    stored_image *self = png->failed ? NULL : calloc(1, sizeof *self);
    if (!self) {
        text_free(png);
        return refuse_no_memory(reader->why);
    }
    self->png = *png;
    *out = &self->decoded;
    spng_ctx *decoder = spng_ctx_new(0);
    bool decoded = decoder ? decode(self, decoder, path, reader) : refuse_no_memory(reader->why);
    spng_ctx_free(decoder);
    return decoded;
}

bool image_read(const cJSON *json, const char *path, recipe_reader *reader,
                const planet_image **out) {
    const char *encoded = cJSON_IsString(json) ? json->valuestring : "?",
               *comma = strchr(encoded, ',');
    if (comma && strncasecmp(encoded + strspn(encoded, " \t\r\n"), "data:", 5) == 0)
        encoded = comma + 1;
    text png = {0};
    if (base64_decode(&png, encoded, strlen(encoded)) || png.failed)
        return store(&png, path, reader, out);
    text_free(&png);
    return refuse_at_path(reader->why, path,
                          "must be a PNG file's bytes in base64, or a data: URL. File names and "
                          "links are not fetched.");
}

void image_write(const planet_image *image, const char *key, text *out) {
    const text *png = &((const stored_image *)image)->png;
    json_key(out, key);
    text_add_byte(out, '"');
    base64_encode(out, png->data, png->size, BASE64_STANDARD);
    text_add_byte(out, '"');
}

void image_pack(const planet_image *image, text *out) {
    pack_whole(out, image ? ((const stored_image *)image)->png.size : 0);
    if (image)
        text_add_text(out, &((const stored_image *)image)->png);
}

bool image_unpack(unpacker *from, recipe_reader *reader, const planet_image **out) {
    uint64_t size = unpack_whole(from);
    if (size == 0 || size > (uint64_t)(from->end - from->at))
        return size == 0;
    text png = {0};
    text_add_bytes(&png, from->at, size);
    from->at += size;
    return store(&png, "id", reader, out);
}
