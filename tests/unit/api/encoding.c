#include "api/compress/encoding.h"

#include <malloc.h>
#include <zstd.h>

#include "api/compress/inflate.h"
#include "tests/unit/support/test.h"

TEST(negotiation_honours_quality) {
    static const struct {
        const char *header;
        encoding expected;
    } cases[] = {{NULL, ENCODING_IDENTITY},           {"", ENCODING_IDENTITY},
                 {"br", ENCODING_IDENTITY},           {"GZip", ENCODING_GZIP},
                 {"gzip;q=0", ENCODING_IDENTITY},     {"*", ENCODING_GZIP},
                 {"gzip;q=0, *", ENCODING_IDENTITY},  {"deflate, gzip, br, zstd", ENCODING_ZSTD},
                 {"zstd;q=0.5, gzip", ENCODING_GZIP}, {"identity, gzip; q=0.2", ENCODING_IDENTITY}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_msg(encoding_choose(cases[i].header) == cases[i].expected, "case %zu", i);
}

/* Sizes round the slice boundary, and contents from all zeros to noise. */
TEST_EACH(spliced_streams_decode, 24) {
    static const size_t sizes[] = {1, 262143, 262144, 262145, 786432, 1500001};
    size_t size = sizes[index % 6];
    uint8_t *plain = malloc(size);
    uint32_t state = (uint32_t)index, mask = (const uint32_t[]){0, 3, 31, 255}[index / 6];
    for (size_t i = 0; i < size; i++)
        plain[i] = (uint8_t)((state = state * 1664525 + 1013904223) >> 24 & mask);
    for (encoding which = ENCODING_GZIP; which <= ENCODING_ZSTD; which++) {
        body content = {0};
        text decoded = {0};
        body_add_bytes(&content, plain, size / 3);
        body_add_bytes(&content, plain + size / 3, size - size / 3);
        REQUIRE_OK(encoding_apply(which, &content, NULL));
        body_flatten(&content);
        if (which == ENCODING_GZIP)
            inflate_whole(content.blocks->data, content.size, &decoded);
        else
            ck_assert_uint_eq(ZSTD_decompress(text_extend(&decoded, size), size,
                                              content.blocks->data, content.size),
                              size);
        ck_assert(!decoded.failed && decoded.size == size &&
                  memcmp(decoded.data, plain, size) == 0);
        text_free(&decoded);
        body_free(&content);
    }
    free(plain);
}

TEST(gzip_is_as_small_whatever_the_heap_held) {
    static uint8_t plain[400000];
    for (size_t i = 0; i < sizeof plain; i++)
        plain[i] = (uint8_t)(i % 9001 * (i % 9001) >> 3);
    for (int filling = 0; filling < 16; filling++) {
        body content = {0};
        mallopt(M_PERTURB, 255 - filling);
        body_add_bytes(&content, plain, sizeof plain);
        REQUIRE_OK(encoding_apply(ENCODING_GZIP, &content, NULL));
        ck_assert_uint_lt(content.size, sizeof plain / 10);
        body_free(&content);
    }
}
