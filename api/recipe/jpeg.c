/* libjpeg-turbo's integer transform gives the same bits with any instruction set. Only the luma is
 * decoded, so no colour is resampled either. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jerror.h>
#include <jpeglib.h>

#include "api/recipe/decoders.h"

/* A progressive file has about ten. Thousands can be made to take minutes. */
enum { SCANS_MAX = 100 };

typedef struct jpeg_job {
    struct jpeg_decompress_struct decoder; /* first, so that its callbacks lead back here */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    const planet_runner *runner;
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

/* Adobe's programs, which write nearly all such files, store each ink inverted. */
static uint16_t brightness_of_inks(const JSAMPLE inks[4]) {
    return (uint16_t)(image_luma(257U * inks[0], 257U * inks[1], 257U * inks[2]) * inks[3] / 255);
}

static bool decode(jpeg_job *job, const text *file, const char *path, recipe_reader *reader,
                   planet_image *out) {
    j_decompress_ptr decoder = &job->decoder;
    jpeg_create_decompress(decoder);
    decoder->progress = &job->progress;
    jpeg_mem_src(decoder, (const unsigned char *)file->data, file->size);
    jpeg_read_header(decoder, TRUE);
    uint16_t *samples =
        image_admit(decoder->image_width, decoder->image_height, 1, path, reader, out);
    /* A progressive file is held whole, as coefficients. */
    size_t held = (size_t)decoder->image_width * decoder->image_height *
                  (size_t)decoder->num_components * sizeof(JCOEF);
    if (!samples ||
        (jpeg_has_multiple_scans(decoder) && !room_take(reader->room, held, reader->why)))
        return false;
    bool inks = decoder->num_components == 4;
    decoder->out_color_space = inks ? JCS_CMYK : JCS_GRAYSCALE;
    decoder->dct_method = JDCT_ISLOW;
    decoder->do_block_smoothing = FALSE;
    jpeg_start_decompress(decoder);
    JSAMPARRAY row = decoder->mem->alloc_sarray((j_common_ptr)decoder, JPOOL_IMAGE,
                                                4 * decoder->output_width, 1);
    while (decoder->output_scanline < decoder->output_height) {
        jpeg_read_scanlines(decoder, row, 1);
        for (size_t x = 0; x < decoder->output_width; x++)
            *samples++ = inks ? brightness_of_inks(&row[0][4 * x]) : (uint16_t)(257 * row[0][x]);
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
