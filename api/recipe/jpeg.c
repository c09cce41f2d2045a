/* The standard leaves rounding and resampling to the decoder, and here they decide a planet. So
 * this asks for libjpeg's integer transform, which is the same with any instruction set, and
 * repeats coarse channels in place of interpolating them. tests/released holds the results. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jerror.h>
#include <jpeglib.h>

#include "api/recipe/decoders.h"
#include "api/recipe/exif.h"

/* A progressive file has about ten. Thousands can be made to take minutes. */
enum { SCANS_MAX = 100 };

typedef struct jpeg_job {
    struct jpeg_decompress_struct decoder; /* first, so that its callbacks lead back here */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    const planet_runner *runner;
    bool has_exif;
    orientation shown;
    jmp_buf escape;
    char cause[JMSG_LENGTH_MAX];
} jpeg_job;

static void fail(j_common_ptr decoder) {
    jpeg_job *job = (jpeg_job *)decoder;
    job->errors.format_message(decoder, job->cause);
    longjmp(job->escape, 1);
}

/* The library would fill what is missing with grey, and only warn. Odd metadata does no harm. */
static void fail_on_damage(j_common_ptr decoder, int level) {
    int code = decoder->err->msg_code;
    if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM &&
        !(code == JWRN_EXTRANEOUS_DATA && ((j_decompress_ptr)decoder)->input_scan_number == 0))
        fail(decoder);
}

/* Called every few rows. */
static void watch_progress(j_common_ptr decoder) {
    jpeg_job *job = (jpeg_job *)decoder;
    if (runner_has_cancelled(job->runner))
        longjmp(job->escape, 1);
    if (job->decoder.input_scan_number <= SCANS_MAX)
        return;
    snprintf(job->cause, sizeof job->cause, "it has more than %d scans", SCANS_MAX);
    longjmp(job->escape, 1);
}

/* Four channels are inks. Adobe's programs, which write nearly all such files, invert each. */
static uint16_t grey_of(const recipe_reader *reader, const JSAMPLE *pixel, size_t channels) {
    if (channels == 1)
        return (uint16_t)(257 * pixel[0]);
    uint32_t grey = image_grey(reader, 257U * pixel[0], 257U * pixel[1], 257U * pixel[2]);
    return (uint16_t)(channels == 4 ? grey * pixel[3] / 255 : grey);
}

/* Reads an APP1 segment in place: jpeg_save_markers takes a time that grows as the square of their
 * number. Only the first Exif counts. */
static boolean read_exif(j_decompress_ptr decoder) {
    jpeg_job *job = (jpeg_job *)decoder;
    struct jpeg_source_mgr *rest = decoder->src;
    const JOCTET *at = rest->next_input_byte;
    /* The size counts its own two bytes. */
    size_t size = rest->bytes_in_buffer < 2 ? 0 : (size_t)at[0] << 8 | at[1];
    size = size < 2 ? 2 : size;
    if (size > rest->bytes_in_buffer) {
        decoder->err->msg_code = JWRN_JPEG_EOF;
        fail((j_common_ptr)decoder);
    }
    job->has_exif = job->has_exif || exif_read_orientation(at + 2, size - 2, &job->shown);
    rest->next_input_byte += size;
    rest->bytes_in_buffer -= size;
    return TRUE;
}

static size_t place_of(orientation shown, const planet_image *image, size_t x, size_t y) {
    size_t width = (size_t)image->width, height = (size_t)image->height,
           column = shown.transposed ? y : x, row = shown.transposed ? x : y;
    return (shown.mirrored_down ? height - 1 - row : row) * width +
           (shown.mirrored_across ? width - 1 - column : column);
}

static bool decode(jpeg_job *job, const text *file, const char *path, recipe_reader *reader,
                   planet_image *out) {
    j_decompress_ptr decoder = &job->decoder;
    jpeg_create_decompress(decoder);
    decoder->progress = &job->progress;
    jpeg_mem_src(decoder, (const unsigned char *)file->data, file->size);
    jpeg_set_marker_processor(decoder, JPEG_APP0 + 1, read_exif);
    jpeg_read_header(decoder, TRUE);
    const orientation shown = job->shown;
    const uint32_t sides[2] = {decoder->image_width, decoder->image_height};
    uint16_t *samples =
        image_admit(sides[shown.transposed], sides[!shown.transposed], 1, path, reader, out);
    /* A progressive file is held whole, as coefficients. */
    size_t held = (size_t)decoder->image_width * decoder->image_height *
                  (size_t)decoder->num_components * sizeof(JCOEF);
    if (!samples ||
        (jpeg_has_multiple_scans(decoder) && !room_take(reader->room, held, reader->why)))
        return false;
    decoder->out_color_space = decoder->num_components == 4 ? JCS_CMYK : JCS_GRAYSCALE;
    if (reader->of_sketch && decoder->num_components == 3)
        decoder->out_color_space = JCS_RGB;
    decoder->do_fancy_upsampling = FALSE;
    decoder->dct_method = JDCT_ISLOW;
    decoder->do_block_smoothing = FALSE;
    jpeg_start_decompress(decoder);
    JSAMPARRAY row = decoder->mem->alloc_sarray((j_common_ptr)decoder, JPOOL_IMAGE,
                                                4 * decoder->output_width, 1);
    size_t channels = (size_t)decoder->output_components;
    for (size_t y = 0; y < decoder->output_height; y++) {
        jpeg_read_scanlines(decoder, row, 1);
        for (size_t x = 0; x < decoder->output_width; x++)
            samples[place_of(shown, out, x, y)] = grey_of(reader, &row[0][channels * x], channels);
    }
    return true;
}

static bool try_to_decode(jpeg_job *job, const text *file, const char *path, recipe_reader *reader,
                          planet_image *out) {
    if (!setjmp(job->escape))
        return decode(job, file, path, reader, out);
    if (!room_is_still_wanted(reader->room, reader->why))
        return false;
    return job->errors.msg_code == JERR_OUT_OF_MEMORY
               ? refuse_no_memory(reader->why)
               : refuse_at_path(reader->why, path,
                                "is a JPEG that is damaged, cut short or of a rare kind: %s. Save "
                                "it again, as JPEG or PNG.",
                                job->cause);
}

bool jpeg_decode(const text *file, const char *path, recipe_reader *reader, planet_image *out) {
    jpeg_job job = {.progress.progress_monitor = watch_progress, .runner = reader->room.runner};
    job.decoder.err = jpeg_std_error(&job.errors);
    job.errors.error_exit = fail;
    job.errors.emit_message = fail_on_damage;
    bool decoded = try_to_decode(&job, file, path, reader, out);
    jpeg_destroy_decompress(&job.decoder);
    return decoded;
}
