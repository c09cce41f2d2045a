/* The user's images: decoded for the core, and kept as sent for ids and for planet.json. */
#ifndef API_RECIPE_IMAGE_H
#define API_RECIPE_IMAGE_H

#include "api/recipe/pack.h"
#include "api/recipe/reader.h"
#include "core/planet.h"

enum { IMAGE_SIDE_MAX = 16384 };

/* Base64, with or without a data: prefix. Release *out with image_free. */
bool image_read(const cJSON *json, const char *path, recipe_reader *reader,
                const planet_image **out);
void image_write(const planet_image *image, const char *key, text *out);

/* NULL packs as a size of 0. */
void image_pack(const planet_image *image, text *out);
bool image_unpack(unpacker *from, recipe_reader *reader, const planet_image **out);

void image_free(const planet_image *image);

#endif
