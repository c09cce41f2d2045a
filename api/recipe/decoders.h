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

/* A colour is wholly blue once it has this much more blue than red, and as much blue as green. */
enum { WHOLLY_BLUE = 1 << 13, BLUE_DARKENING = 8 };

/* The luma of 16-bit channels. In a sketch blue is far darker, as it means sea however pale. */
static inline uint32_t image_grey(const recipe_reader *reader, uint32_t red, uint32_t green,
                                  uint32_t blue) {
    uint32_t luma = (13933U * red + 46871U * green + 4732U * blue + 32768) >> 16;
    if (!reader->of_sketch || blue <= red || blue + WHOLLY_BLUE <= green)
        return luma;
    uint32_t most = WHOLLY_BLUE - (green > blue ? green - blue : 0),
             blueness = blue - red < most ? blue - red : most;
    return luma - (luma - luma / BLUE_DARKENING) * blueness / WHOLLY_BLUE;
}

#endif
