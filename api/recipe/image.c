#include "api/recipe/image.h"

#include <stdlib.h>
#include <string.h>

#include "api/base/base64.h"
#include "api/base/json.h"
#include "api/recipe/decoders.h"

typedef struct stored_image {
    planet_image decoded; /* first, so that the core's pointer leads back here */
    text file;
} stored_image;

void image_free(const planet_image *image) {
    stored_image *stored = (stored_image *)image;
    if (!stored)
        return;
    free((void *)stored->decoded.samples);
    text_free(&stored->file);
    free(stored);
}

uint16_t *image_admit(uint32_t width, uint32_t height, int channels, const char *path,
                      recipe_reader *reader, planet_image *out) {
    size_t pixels = (size_t)width * height;
    uint16_t *samples = NULL;
    reader->pixels += pixels;
    if (width > IMAGE_SIDE_MAX || height > IMAGE_SIDE_MAX || reader->pixels > RECIPE_PIXELS_MAX)
        refuse(reader->why, STATUS_OVER_LIMIT, path,
               "%s is %u x %u pixels. The limit is %d a side, and %d pixels in all of a "
               "recipe's images.",
               path, width, height, IMAGE_SIDE_MAX, RECIPE_PIXELS_MAX);
    else if (reader->quick)
        refuse(reader->why, STATUS_DEFERRED, path, "%s has to be decoded.", path);
    else if (!(samples = calloc(pixels, (size_t)channels * sizeof *samples)))
        refuse_no_memory(reader->why);
    else
        *out = (planet_image){(int)width, (int)height, channels, samples};
    return samples;
}

static bool has_mark(const text *file, size_t at, const char *mark) {
    return file->size >= at + strlen(mark) && memcmp(file->data + at, mark, strlen(mark)) == 0;
}

static bool decode(const text *file, const char *path, recipe_reader *reader, planet_image *out) {
    if (file->size >= 8 && has_mark(file, 0, "\x89PNG"))
        return png_decode(file, path, reader, out);
    if (has_mark(file, 0, "\xFF\xD8\xFF"))
        return jpeg_decode(file, path, reader, out);
    static const struct {
        size_t at;
        const char *mark, *known_as;
    } others[] = {{0, "GIF8", ", but a GIF"},
                  {0, "BM", ", but a BMP"},
                  {0, "II*", ", but a TIFF"},
                  {0, "MM", ", but a TIFF"},
                  {8, "WEBP", ", but a WebP"},
                  {4, "ftyp", ", but an AVIF or HEIC"},
                  {0, "8BPS", ", but a PSD"},
                  {0, "v/1\1", ", but an EXR"},
                  {0, "<", ", but an SVG or a web page"}};
    const char *known_as = "";
    for (size_t i = 0; i < COUNT_OF(others); i++)
        known_as = has_mark(file, others[i].at, others[i].mark) ? others[i].known_as : known_as;
    return refuse_at_path(reader->why, path,
                          "is not a PNG file or a JPEG%s. Save it as PNG from a paint program, or "
                          "with ImageMagick's `convert FILE map.png`, and send that in base64.",
                          known_as);
}

/* Takes over `file`. */
static bool store(text *file, const char *path, recipe_reader *reader, const planet_image **out) {
    stored_image *self = file->failed ? NULL : calloc(1, sizeof *self);
    if (!self) {
        text_free(file);
        return refuse_no_memory(reader->why);
    }
    self->file = *file;
    *out = &self->decoded;
    return decode(&self->file, path, reader, &self->decoded);
}

bool image_read(const cJSON *json, const char *path, recipe_reader *reader,
                const planet_image **out) {
    const char *encoded = cJSON_IsString(json) ? json->valuestring : "?",
               *comma = strchr(encoded, ',');
    if (comma && strncasecmp(encoded + strspn(encoded, " \t\r\n"), "data:", 5) == 0)
        encoded = comma + 1;
    text file = {0};
    if (base64_decode(&file, encoded, strlen(encoded)) || file.failed)
        return store(&file, path, reader, out);
    text_free(&file);
    return refuse_at_path(
        reader->why, path,
        "must be a PNG or JPEG file's bytes in base64, or a data: URL. File names and "
        "links are not fetched.");
}

void image_write(const planet_image *image, const char *key, text *out) {
    const text *file = &((const stored_image *)image)->file;
    json_key(out, key);
    text_add_byte(out, '"');
    base64_encode(out, file->data, file->size, BASE64_STANDARD);
    text_add_byte(out, '"');
}

void image_pack(const planet_image *image, text *out) {
    pack_whole(out, image ? ((const stored_image *)image)->file.size : 0);
    if (image)
        text_add_text(out, &((const stored_image *)image)->file);
}

bool image_unpack(unpacker *from, recipe_reader *reader, const planet_image **out) {
    uint64_t size = unpack_whole(from);
    if (size == 0 || size > (uint64_t)(from->end - from->at))
        return size == 0;
    text file = {0};
    text_add_bytes(&file, from->at, size);
    from->at += size;
    return store(&file, "id", reader, out);
}
