/* The one tag of a photograph's Exif that changes how it looks. */
#ifndef API_RECIPE_EXIF_H
#define API_RECIPE_EXIF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How stored pixels are shown: rows become columns first, and then the picture is mirrored. */
typedef struct orientation {
    bool transposed, mirrored_across, mirrored_down;
} orientation;

/* From the content of a JPEG's APP1 segment. False if that is not Exif. As in browsers, a tag that
 * is missing or damaged leaves the picture as stored. */
bool exif_read_orientation(const uint8_t *segment, size_t size, orientation *out);

#endif
