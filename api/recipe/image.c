#include "api/recipe/image.h"

#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/base64.h"
#include "api/base/json.h"
#include "api/recipe/decoders.h"

typedef struct stored_image {
    planet_image decoded; /* first, so that the core's pointer leads back here */
    text file;
    uint8_t digest[DIGEST_SIZE];
    bool is_sketch;
} stored_image;

bool digest_of(const void *bytes, size_t size, uint8_t out[DIGEST_SIZE]) {
    uint8_t whole[SHA256_DIGEST_LENGTH] = {0};
    bool made = SHA256(bytes, size, whole);
    memcpy(out, whole, DIGEST_SIZE);
    return made;
}

const text *image_file(const planet_image *image) {
    return &((const stored_image *)image)->file;
}

const uint8_t *image_digest(const planet_image *image) {
    return ((const stored_image *)image)->digest;
}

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
    else if (!room_take(reader->room, pixels * (size_t)channels * sizeof *samples, reader->why))
        return NULL;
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

planet_status image_decode(const planet_image *image, const planet_runner *runner,
                           planet_image *out) {
    problem why;
    recipe_reader reader = {
        .why = &why, .of_sketch = ((const stored_image *)image)->is_sketch, .room.runner = runner};
    if (decode(image_file(image), "image", &reader, out))
        return PLANET_OK;
    if (runner_has_cancelled(runner))
        return PLANET_CANCELLED;
    return why.status == STATUS_UNAVAILABLE ? PLANET_NO_MEMORY : PLANET_INVALID;
}

/* Takes over `file`. NULL without memory. */
static stored_image *keep(text *file, const recipe_reader *reader, const planet_image **out) {
    stored_image *self = file->failed ? NULL : calloc(1, sizeof *self);
    if (!self) {
        text_free(file);
        return NULL;
    }
    self->file = *file;
    self->is_sketch = reader->of_sketch;
    *out = &self->decoded;
    return self;
}

/* Likewise. */
static bool store(text *file, const char *path, recipe_reader *reader, const planet_image **out) {
    stored_image *self = keep(file, reader, out);
    if (!self)
        return refuse_no_memory(reader->why);
    return decode(&self->file, path, reader, &self->decoded) &&
           (digest_of(self->file.data, self->file.size, self->digest) ||
            refuse_no_memory(reader->why));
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
    const text *file = image_file(image);
    json_key(out, key);
    text_add_byte(out, '"');
    base64_encode(out, file->data, file->size, BASE64_STANDARD);
    text_add_byte(out, '"');
}

void image_pack(const planet_image *image, image_form form, text *out) {
    pack_whole(out, image ? image_file(image)->size : 0);
    if (image && form == IMAGE_WHOLE) {
        text_add_text(out, image_file(image));
    } else if (image) {
        text_add_bytes(out, image_digest(image), DIGEST_SIZE);
        pack_whole(out, (uint64_t)image->width);
        pack_whole(out, (uint64_t)image->height);
        pack_whole(out, (uint64_t)image->channels);
    }
}

static bool unpack_digest(unpacker *from, recipe_reader *reader, const planet_image **out) {
    uint8_t digest[DIGEST_SIZE];
    unpack_bytes(from, digest, sizeof digest);
    uint64_t width = unpack_whole(from), height = unpack_whole(from), channels = unpack_whole(from);
    const text *found = reader->find_file(reader->files, digest);
    if (!found || width > IMAGE_SIDE_MAX || height > IMAGE_SIDE_MAX || channels > 2)
        return false;
    text file = {0};
    text_add_text(&file, found);
    stored_image *self = keep(&file, reader, out);
    if (!self)
        return refuse_no_memory(reader->why);
    self->decoded = (planet_image){(int)width, (int)height, (int)channels, NULL};
    memcpy(self->digest, digest, sizeof digest);
    return true;
}

bool image_unpack(unpacker *from, recipe_reader *reader, const planet_image **out) {
    uint64_t size = unpack_whole(from);
    if (size > 0 && reader->find_file)
        return unpack_digest(from, reader, out);
    if (size == 0 || size > (uint64_t)(from->end - from->at))
        return size == 0;
    text file = {0};
    text_add_bytes(&file, from->at, size);
    from->at += size;
    return store(&file, "id", reader, out);
}
