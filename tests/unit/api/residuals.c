#include "api/compress/residuals.h"

#include <libdeflate.h>

#include "core/foundations/base/random.h"
#include "tests/unit/support/test.h"

enum { FLAT, NOISE, SKEWED, RUNS, KINDS };

/* The skewed bytes halve in likelihood from each to the next, which asks for the longest codes. */
static void fill(uint8_t *bytes, size_t size, int kind, uint64_t *state) {
    for (size_t at = 0, run; at < size; at += run) {
        uint64_t random = random_next(state);
        run = kind == FLAT ? size : kind == RUNS ? 1 + (random >> 8) % 600 : 1;
        memset(bytes + at, kind == SKEWED ? __builtin_ctzll(random | 1ULL << 40) : (uint8_t)random,
               run < size - at ? run : size - at);
    }
}

/* libdeflate refuses incomplete codes, which zlib lets pass in places. */
TEST_EACH(slices_inflate_as_one_stream, 40) {
    static const size_t sizes[] = {0, 1, 7, 8, 9, 17, 264, 265, 4099, 700001};
    size_t size = sizes[index / KINDS];
    uint64_t state = (uint64_t)index;
    uint8_t *plain = malloc(3 * size + 1), *decoded = malloc(3 * size + 1);
    text packed = {0};
    for (size_t slice = 0; slice < 3; slice++) {
        fill(plain + slice * size, size, (index + (int)slice) % KINDS, &state);
        deflate_residuals(&packed, plain + slice * size, size, slice == 2);
    }
    struct libdeflate_decompressor *reader = libdeflate_alloc_decompressor();
    size_t used;
    ck_assert_int_eq(libdeflate_deflate_decompress_ex(reader, packed.data, packed.size, decoded,
                                                      3 * size, &used, NULL),
                     LIBDEFLATE_SUCCESS);
    ck_assert_uint_eq(used, packed.size);
    ck_assert_mem_eq(decoded, plain, 3 * size);
    libdeflate_free_decompressor(reader);
    text_free(&packed);
    free(plain);
    free(decoded);
}

TEST(runs_take_a_few_bits_and_noise_barely_grows) {
    enum { SIZE = 65536 };
    static uint8_t plain[SIZE];
    for (int kind = FLAT; kind <= NOISE; kind++) {
        text packed = {0};
        fill(plain, SIZE, kind, &(uint64_t){1});
        deflate_residuals(&packed, plain, SIZE, true);
        ck_assert_uint_lt(packed.size, kind == FLAT ? 300 : SIZE + 120);
        text_free(&packed);
    }
}
