/* libtiff lays the file out. The strips are deflated here, so that all the threads share them. */
#include "api/formats/geotiff.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <tiffio.h>

#include "api/compress/residuals.h"
#include "api/formats/body_file.h"

enum { TAG_PIXEL_SCALE = 33550, TAG_TIEPOINT = 33922, TAG_KEYS = 34735, TAG_DOUBLES, TAG_TEXT };

/* The GeoTIFF keys that are used, and their values. */
enum {
    KEY_MODEL = 1024,
    KEY_RASTER,
    KEY_GEOGRAPHIC = 2048,
    KEY_GEOGRAPHIC_NAME,
    KEY_DATUM,
    KEY_ANGLE_UNIT = 2054,
    KEY_ELLIPSOID = 2056,
    KEY_SEMI_MAJOR,
    KEY_SEMI_MINOR,
    KEY_PROJECTED = 3072,
    KEY_PROJECTION = 3074,
    KEY_METHOD,
    KEY_LENGTH_UNIT,
    KEY_FALSE_EASTING = 3082,
    KEY_FALSE_NORTHING,
    KEY_CENTRE_LON = 3088,
    KEY_CENTRE_LAT
};
enum { MODEL_PROJECTED = 1, MODEL_GEOGRAPHIC, PIXEL_IS_AREA = 1, AZIMUTHAL_EQUIDISTANT = 12 };
enum { METRE = 9001, DEGREE = 9102, USER_DEFINED = 32767 };

typedef struct strip_job {
    const png_image *image;
    bool floats;
    size_t row_bytes, strip_rows;
} strip_job;

/* Each byte less that of the pixel before. Floats are first split into planes of bytes. */
static void predict_row(const strip_job *job, const uint8_t *row, uint8_t *restrict out) {
    size_t step = job->image->pixel_bytes, width = (size_t)job->image->width;
    for (size_t i = 0; !job->floats && i < job->row_bytes; i++)
        out[i] = (uint8_t)(row[i] - (i < step ? 0 : row[i - step]));
    uint8_t last = 0;
    for (size_t plane = step; job->floats && plane-- > 0;)
        for (size_t i = 0; i < width; i++) {
            *out++ = (uint8_t)(row[i * step + plane] - last);
            last = row[i * step + plane];
        }
}

static planet_status write_strip(void *data, size_t index, text *out) {
    const strip_job *job = data;
    slice_span rows = slice_at(index, (size_t)job->image->height, job->strip_rows);
    size_t size = rows.count * job->row_bytes;
    uint8_t *pixels = malloc(2 * size);
    planet_status status =
        pixels ? job->image->rows(job->image->data, (int)rows.first, (int)rows.count, pixels)
               : PLANET_NO_MEMORY;
    if (status == PLANET_OK) {
        for (size_t at = 0; at < size; at += job->row_bytes)
            predict_row(job, pixels + at, pixels + size + at);
        uint32_t check = __builtin_bswap32(isal_adler32(1, pixels + size, size));
        text_add(out, "\x78\x01");
        deflate_residuals(out, pixels + size, size, true);
        text_add_bytes(out, &check, sizeof check);
    }
    free(pixels);
    return status;
}

static bool set_place(TIFF *file, const geotiff_place *place) {
#define LIST_TAG(tag, type) \
    { tag, -1, -1, type, FIELD_CUSTOM, true, (type) != TIFF_ASCII, #tag }
    static const TIFFFieldInfo tags[] = {
        LIST_TAG(TAG_PIXEL_SCALE, TIFF_DOUBLE), LIST_TAG(TAG_TIEPOINT, TIFF_DOUBLE),
        LIST_TAG(TAG_KEYS, TIFF_SHORT), LIST_TAG(TAG_DOUBLES, TIFF_DOUBLE),
        LIST_TAG(TAG_TEXT, TIFF_ASCII)};
    static const char name[] = "planetd|";
    enum { RADIUS, ZERO, LON, LAT, DOUBLES, GEOGRAPHIC_KEYS = 9, PROJECTED_KEYS = 17 };
    const planet_window centre = place->window ? *place->window : (planet_window){0};
    const double doubles[DOUBLES] = {place->radius, 0, centre.lon, centre.lat};
    uint16_t count = place->window ? PROJECTED_KEYS : GEOGRAPHIC_KEYS;
    /* After the version: a key, the tag that holds its value or 0, a count, and a value
     * or index. */
    const uint16_t keys[1 + PROJECTED_KEYS][4] = {
        {1, 1, 0, count},
        {KEY_MODEL, 0, 1, place->window ? MODEL_PROJECTED : MODEL_GEOGRAPHIC},
        {KEY_RASTER, 0, 1, PIXEL_IS_AREA},
        {KEY_GEOGRAPHIC, 0, 1, USER_DEFINED},
        {KEY_GEOGRAPHIC_NAME, TAG_TEXT, sizeof name - 1, 0},
        {KEY_DATUM, 0, 1, USER_DEFINED},
        {KEY_ANGLE_UNIT, 0, 1, DEGREE},
        {KEY_ELLIPSOID, 0, 1, USER_DEFINED},
        {KEY_SEMI_MAJOR, TAG_DOUBLES, 1, RADIUS},
        {KEY_SEMI_MINOR, TAG_DOUBLES, 1, RADIUS},
        {KEY_PROJECTED, 0, 1, USER_DEFINED},
        {KEY_PROJECTION, 0, 1, USER_DEFINED},
        {KEY_METHOD, 0, 1, AZIMUTHAL_EQUIDISTANT},
        {KEY_LENGTH_UNIT, 0, 1, METRE},
        {KEY_FALSE_EASTING, TAG_DOUBLES, 1, ZERO},
        {KEY_FALSE_NORTHING, TAG_DOUBLES, 1, ZERO},
        {KEY_CENTRE_LON, TAG_DOUBLES, 1, LON},
        {KEY_CENTRE_LAT, TAG_DOUBLES, 1, LAT}};
    return TIFFMergeFieldInfo(file, tags, COUNT_OF(tags)) == 0 &&
           TIFFSetField(file, TAG_PIXEL_SCALE, 3, (double[]){place->pixel, place->pixel, 0}) &&
           TIFFSetField(file, TAG_TIEPOINT, 6, (double[]){0, 0, 0, place->left, place->top, 0}) &&
           TIFFSetField(file, TAG_KEYS, 4 * (1 + count), keys) &&
           TIFFSetField(file, TAG_DOUBLES, DOUBLES, doubles) && TIFFSetField(file, TAG_TEXT, name);
}

static bool set_palette(TIFF *file, const png_image *image) {
    uint16_t channels[3][256] = {0};
    for (size_t i = 0; i < image->palette_size; i++)
        for (size_t channel = 0; channel < 3; channel++)
            channels[channel][i] = (uint16_t)(257 * image->palette[i][channel]);
    return TIFFSetField(file, TIFFTAG_COLORMAP, channels[0], channels[1], channels[2]);
}

static bool set_layout(TIFF *file, const strip_job *job) {
    const png_image *image = job->image;
    int bands = job->floats ? 1 : (int)image->pixel_bytes;
    const int tags[][2] = {
        {TIFFTAG_IMAGEWIDTH, image->width},
        {TIFFTAG_IMAGELENGTH, image->height},
        {TIFFTAG_ROWSPERSTRIP, (int)job->strip_rows},
        {TIFFTAG_SAMPLESPERPIXEL, bands},
        {TIFFTAG_BITSPERSAMPLE, job->floats ? 32 : 8},
        {TIFFTAG_SAMPLEFORMAT, job->floats ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_PHOTOMETRIC, image->palette ? PHOTOMETRIC_PALETTE
                              : bands > 1    ? PHOTOMETRIC_RGB
                                             : PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_PREDICTOR, job->floats ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL}};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (!TIFFSetField(file, (uint32_t)tags[i][0], tags[i][1]))
            return false;
    /* A fourth band is a weight like the others, and no alpha. */
    return (bands < 4 ||
            TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_UNSPECIFIED})) &&
           (!image->palette || set_palette(file, image));
}

static tmsize_t read_nothing(thandle_t file, void *bytes, tmsize_t size) {
    (void)file, (void)bytes, (void)size;
    return 0;
}

static tmsize_t write_bytes(thandle_t file, void *bytes, tmsize_t size) {
    return (tmsize_t)body_file_write(file, bytes, (size_t)size);
}

static toff_t seek(thandle_t file, toff_t offset, int whence) {
    return body_file_seek(file, (int64_t)offset, whence);
}

static int close_nothing(thandle_t file) {
    (void)file;
    return 0;
}

static toff_t size_of(thandle_t file) {
    return ((body_file *)file)->content->size;
}

planet_status geotiff_write(const png_image *image, bool floats, const geotiff_place *place,
                            const planet_runner *runner, body *out) {
    size_t row_bytes = (size_t)image->width * image->pixel_bytes;
    strip_job job = {image, floats, row_bytes, png_band_rows(image)};
    body strips = {0};
    planet_status status = body_add_slices(
        &strips, runner, slice_count((size_t)image->height, job.strip_rows), write_strip, &job);
    body_file into = {out, 0};
    TIFF *file = status == PLANET_OK ? TIFFClientOpen("map", "wl", &into, read_nothing, write_bytes,
                                                      seek, close_nothing, size_of, NULL, NULL)
                                     : NULL;
    bool written = file && set_layout(file, &job) && set_place(file, place);
    for (size_t i = 0; written && i < strips.count; i++) {
        body_block *strip = &strips.blocks[i];
        written = TIFFWriteRawStrip(file, (uint32_t)i, strip->data, (tmsize_t)strip->size) > 0;
        free(strip->data);
        strip->data = NULL;
    }
    written = written && TIFFWriteDirectory(file);
    if (file)
        TIFFClose(file);
    body_free(&strips);
    return status != PLANET_OK ? status : written ? body_status(out) : PLANET_NO_MEMORY;
}
