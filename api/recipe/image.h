/* The user's images: decoded for the core, and kept as sent for ids and for planet.json. */
#ifndef API_RECIPE_IMAGE_H
#define API_RECIPE_IMAGE_H

#include "api/recipe/pack.h"
#include "api/recipe/reader.h"
#include "core/planet.h"

enum { IMAGE_SIDE_MAX = 16384 };

/* The start of a SHA-256. */
enum { DIGEST_SIZE = 20 };

/* False without memory. */
bool digest_of(const void *bytes, size_t size, uint8_t out[DIGEST_SIZE]);

/* Base64, with or without a data: prefix. Release *out with image_free. */
bool image_read(const cJSON *json, const char *path, recipe_reader *reader,
                const planet_image **out);
void image_write(const planet_image *image, const char *key, text *out);

/* A packed id holds its images' files. Keys and saved recipes hold only their digests. */
typedef enum image_form { IMAGE_WHOLE, IMAGE_DIGEST } image_form;

/* NULL packs as a size of 0. */
void image_pack(const planet_image *image, image_form form, text *out);

/* Takes the digest form if the reader has `find_file`, and then leaves the samples NULL. */
bool image_unpack(unpacker *from, recipe_reader *reader, const planet_image **out);

/* For one that has no samples. The caller frees out->samples whatever this returns. */
planet_status image_decode(const planet_image *image, const planet_runner *runner,
                           planet_image *out);

const text *image_file(const planet_image *image);
const uint8_t *image_digest(const planet_image *image);

void image_free(const planet_image *image);

#endif
