/* Writes PNG a band of rows at a time, so that the whole picture is never held uncompressed. */
#ifndef API_FORMATS_PNG_H
#define API_FORMATS_PNG_H

#include "api/base/body.h"

/* Fills whole rows, packed, with 16-bit samples in the machine's order. Called from
 * many threads. */
typedef planet_status (*row_source)(const void *data, int first_row, int rows, uint8_t *out);

typedef struct png_image {
    int width, height;
    size_t pixel_bytes;          /* 1 grey or palette, 2 16-bit grey, 3 RGB, 4 RGBA */
    const uint8_t (*palette)[4]; /* RGBA, or NULL */
    size_t palette_size;
    row_source rows; /* NULL when `data` is all the pixels */
    const void *data;
    size_t least_rows; /* in a band, for a source that is quicker with many; may be 0 */
} png_image;

planet_status png_write(const png_image *image, const planet_runner *runner, body *out);

/* Images of one size whose rows are made together: out[i] is for images[i]. Their own `rows` and
 * `data` are not used. */
enum { PNG_SET_MAX = 16 };
typedef planet_status (*row_set_source)(const void *data, int first_row, int rows,
                                        uint8_t *const *out);
planet_status png_write_set(const png_image *images, size_t count, row_set_source rows,
                            const void *data, const planet_runner *runner, body *outs);

/* Rows in one task. */
size_t png_band_rows(const png_image *image);

#endif
