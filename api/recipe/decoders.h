/* The formats of the user's images. Each decoder sets *out, whose samples the caller frees whatever
 * it returns. */
#ifndef API_RECIPE_DECODERS_H
#define API_RECIPE_DECODERS_H

#include "api/recipe/reader.h"
#include "core/planet.h"

bool png_decode(const text *file, const char *path, recipe_reader *reader, planet_image *out);
bool jpeg_decode(const text *file, const char *path, recipe_reader *reader, planet_image *out);

/* For a decoder that has read the header: checks the limits and makes room. NULL if it refuses. */
uint16_t *image_admit(uint32_t width, uint32_t height, int channels, const char *path,
                      recipe_reader *reader, planet_image *out);

/* Of 16-bit channels. */
static inline uint32_t image_luma(uint32_t red, uint32_t green, uint32_t blue) {
    return (13933U * red + 46871U * green + 4732U * blue + 32768) >> 16;
}

#endif
