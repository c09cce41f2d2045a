/* Reading the user's JPEGs, and refusing what is neither that nor PNG. */
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <jpeglib.h>

#include "api/base/base64.h"
#include "api/formats/png.h"
#include "api/recipe/image.h"
#include "tests/unit/support/planets.h"

enum { WIDTH = 203, HEIGHT = 77 };

typedef enum jpeg_kind { GREY, COLOUR, PROGRESSIVE, ARITHMETIC, INKS, JPEG_KINDS } jpeg_kind;

static int grey_at(int x, int y) {
    return 20 + x / 2 + y;
}

/* `segment` is an APP1's content, if it has a size. */
static text made_jpeg_with(jpeg_kind kind, const uint8_t *segment, unsigned segment_size) {
    struct jpeg_compress_struct encoder;
    struct jpeg_error_mgr errors;
    unsigned char *bytes = NULL, row[4 * WIDTH];
    unsigned long size = 0;
    encoder.err = jpeg_std_error(&errors);
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &bytes, &size);
    int channels = kind == GREY ? 1 : kind == INKS ? 4 : 3;
    encoder.image_width = WIDTH;
    encoder.image_height = HEIGHT;
    encoder.input_components = channels;
    encoder.in_color_space = kind == GREY ? JCS_GRAYSCALE : kind == INKS ? JCS_CMYK : JCS_RGB;
    jpeg_set_defaults(&encoder);
    encoder.arith_code = kind == ARITHMETIC;
    if (kind == PROGRESSIVE)
        jpeg_simple_progression(&encoder);
    jpeg_start_compress(&encoder, TRUE);
    if (segment_size > 0)
        jpeg_write_marker(&encoder, JPEG_APP0 + 1, segment, segment_size);
    for (int y = 0; y < HEIGHT; y++) {
        for (int i = 0; i < channels * WIDTH; i++)
            row[i] = (unsigned char)(i % channels == 3 ? 255 : grey_at(i / channels, y));
        jpeg_write_scanlines(&encoder, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    text file = {0};
    text_add_bytes(&file, bytes, size);
    free(bytes);
    return file;
}

static text made_jpeg(jpeg_kind kind) {
    return made_jpeg_with(kind, NULL, 0);
}

/* NULL if it is refused. */
static const planet_image *read_bytes(const char *bytes, size_t size, problem *why) {
    text encoded = {0};
    base64_encode(&encoded, bytes, size, BASE64_STANDARD);
    cJSON *json = cJSON_CreateString(encoded.data);
    const planet_image *image = NULL;
    bool read = image_read(json, "image", &(recipe_reader){.why = why, .edition = 2}, &image);
    cJSON_Delete(json);
    text_free(&encoded);
    if (!read)
        image_free(image);
    return read ? image : NULL;
}

static bool runs_out(void *checks_left) {
    return --*(int *)checks_left < 0;
}

/* The last run's is a PNG. */
TEST_EACH(decoding_can_be_cancelled_row_by_row, JPEG_KINDS + 1) {
    text file = {0};
    if (index < JPEG_KINDS) {
        file = made_jpeg((jpeg_kind)index);
    } else {
        body png = {0};
        REQUIRE_OK(
            png_write(&(png_image){WIDTH, HEIGHT, 4, .data = scratch(WIDTH, (size_t)4 * HEIGHT)},
                      NULL, &png));
        body_flatten(&png);
        text_add_bytes(&file, png.blocks->data, png.size);
        body_free(&png);
    }
    const planet_image *image = read_bytes(file.data, file.size, &(problem){0});
    ck_assert(image);
    for (int allowed = 0; allowed < HEIGHT; allowed += 19) {
        planet_image decoded = {0};
        ck_assert_int_eq(
            image_decode(image, &(planet_runner){NULL, runs_out, &(int){allowed}}, &decoded),
            PLANET_CANCELLED);
        free((void *)decoded.samples);
    }
    image_free(image);
    text_free(&file);
}

static uint64_t hash_of_decoded(jpeg_kind kind) {
    text file = made_jpeg(kind);
    problem why;
    const planet_image *image = read_bytes(file.data, file.size, &why);
    REQUIRE(image, "%s", why.detail);
    ck_assert(image->width == WIDTH && image->height == HEIGHT && image->channels == 1);
    uint64_t hash = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        REQUIRE(abs(image->samples[i] / 257 - grey_at(i % WIDTH, i / WIDTH)) <= 3, "pixel %d", i);
        hash = seed_numbered(hash, image->samples[i]);
    }
    image_free(image);
    text_free(&file);
    return hash;
}

TEST_EACH(a_jpeg_gives_its_greys_with_or_without_vector_instructions, JPEG_KINDS) {
    uint64_t *plain =
        mmap(NULL, sizeof *plain, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = fork();
    if (child == 0) {
        setenv("JSIMD_FORCENONE", "1", 1);
        *plain = hash_of_decoded((jpeg_kind)index);
        _exit(0);
    }
    waitpid(child, NULL, 0);
    ck_assert_uint_eq(hash_of_decoded((jpeg_kind)index), *plain);
}

/* The stored corners that are shown at the top left and the top right. Bit 0 is right, bit 1 down.
 */
static void check_shown(const uint8_t *exif, unsigned size, const int corners[2]) {
    text file = made_jpeg_with(GREY, exif, size);
    const planet_image *image = read_bytes(file.data, file.size, &(problem){0});
    ck_assert(image && image->width * image->height == WIDTH * HEIGHT);
    ck_assert_int_eq(image->width, (corners[0] ^ corners[1]) == 1 ? WIDTH : HEIGHT);
    for (int i = 0; i < 2; i++)
        ck_assert_double_eq_tol(
            image->samples[i ? image->width - 1 : 0] / 257.0,
            grey_at(corners[i] & 1 ? WIDTH - 1 : 0, corners[i] & 2 ? HEIGHT - 1 : 0), 4);
    image_free(image);
    text_free(&file);
}

TEST(a_jpeg_is_turned_as_its_exif_says_unless_that_is_damaged) {
    static const int corners[10][2] = {{0, 1}, {0, 1}, {1, 0}, {3, 2}, {2, 3},
                                       {0, 2}, {2, 0}, {3, 1}, {1, 3}, {0, 1}};
    /* Two entries: the width, and the orientation. */
    uint8_t big[] = "Exif\0\0MM\0*\0\0\0\10\0\2\1\0\0\3\0\0\0\1\0\6\0\0\1\22\0\3\0\0\0\1\0?\0",
            little[] = "Exif\0\0II*\0\10\0\0\0\2\0\0\1\3\0\1\0\0\0\6\0\0\0\22\1\3\0\1\0\0\0?\0\0";
    for (uint8_t tag = 0; tag < 10; tag++) {
        big[sizeof big - 3] = little[sizeof little - 4] = tag;
        check_shown(big, sizeof big, corners[tag]);
        check_shown(little, sizeof little, corners[tag]);
    }
    big[sizeof big - 3] = 6;
    for (unsigned size = 1; size < sizeof big - 2; size++)
        check_shown(big, size, corners[1]);
}

/* Kept in a list by libjpeg, these would take far longer than a test's limit. */
TEST(a_jpeg_may_have_a_million_segments_before_its_exif) {
    static const uint8_t turned[] = "Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0\6\0";
    text plain = made_jpeg_with(GREY, turned, sizeof turned), file = {0};
    text_add_bytes(&file, plain.data, 2);
    for (int i = 0; i < 1000000; i++)
        text_add_bytes(&file, "\xFF\xE1\0\2", 4);
    text_add_bytes(&file, plain.data + 2, plain.size - 2);
    const planet_image *image = read_bytes(file.data, file.size, &(problem){0});
    ck_assert(image && image->width == HEIGHT && image->height == WIDTH);
    image_free(image);
    text_free(&plain);
    text_free(&file);
}

TEST_EACH(a_jpeg_that_is_cut_short_is_refused, 3) {
    text file = index == 2 ? made_jpeg_with(GREY, (const uint8_t *)"Exif\0\0MM", 8)
                           : made_jpeg(index ? PROGRESSIVE : COLOUR);
    for (size_t size = 3; size < file.size - 4; size += size < 40 ? 1 : 17) {
        problem why;
        REQUIRE(!read_bytes(file.data, size, &why), "%zu bytes were read", size);
        ck_assert(why.status == STATUS_BAD_REQUEST && strstr(why.detail, "JPEG that is damaged"));
    }
    text_free(&file);
}

TEST(a_jpegs_size_is_checked_before_it_is_decoded) {
    text file = made_jpeg(GREY);
    char *frame = memmem(file.data, file.size, "\xFF\xC0", 2);
    memset(frame + 5, 0x30, 4);
    problem why;
    ck_assert(!read_bytes(file.data, file.size, &why));
    ck_assert(why.status == STATUS_OVER_LIMIT && strstr(why.detail, "12336 x 12336"));
    text_free(&file);
}

TEST(other_formats_are_named_with_a_way_to_convert_them) {
    static const char *const files[][2] = {{"GIF89a......", "a GIF"},
                                           {"RIFF....WEBPVP8", "a WebP"},
                                           {"II*.........", "a TIFF"},
                                           {"x", "not a PNG"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        problem why;
        ck_assert(!read_bytes(files[i][0], strlen(files[i][0]), &why));
        ck_assert(why.status == STATUS_BAD_REQUEST && strstr(why.detail, files[i][1]) &&
                  strstr(why.detail, "convert"));
    }
}
