/* Writes GeoTIFF, in deflated strips, with the planet's own sphere as its reference system. */
#ifndef API_FORMATS_GEOTIFF_H
#define API_FORMATS_GEOTIFF_H

#include "api/formats/png.h"

typedef struct geotiff_place {
    double radius;
    const planet_window *window; /* whose plane it lies on; NULL for latitude and longitude */
    double left, top, pixel;     /* the image's corner, and a pixel's side: metres or degrees */
} geotiff_place;

/* The image must have `rows`. With `floats` each pixel is one float; otherwise each byte is
 * a band. */
planet_status geotiff_write(const png_image *image, bool floats, const geotiff_place *place,
                            const planet_runner *runner, body *out);

#endif
