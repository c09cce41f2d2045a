/* TEST(name) { ... } registers itself with Check, in a suite named after its file. */
#ifndef TESTS_UNIT_SUPPORT_TEST_H
#define TESTS_UNIT_SUPPORT_TEST_H

#include <check.h>
#include <stdlib.h>
#include <string.h>

void test_register(const TTest *test, int runs, int short_step);

/* Runs with `index` from 0 to runs - 1: by `short_step` if SHORT_TESTS is set, as it is under the
 * sanitizers. The runs that this leaves out must only repeat the others on other seeds. */
#define TEST_SWEEP(name, runs, short_step)                           \
    static void name(int index);                                     \
    __attribute__((constructor)) static void register_##name(void) { \
        static const TTest test = {#name, name, __FILE__, __LINE__}; \
        test_register(&test, runs, short_step);                      \
    }                                                                \
    static void name(__attribute__((unused)) int index)

/* Each run is the same but for its seed. */
#define TEST_SEEDS(name, runs) TEST_SWEEP(name, runs, runs)
#define TEST_EACH(name, runs) TEST_SWEEP(name, runs, 1)
#define TEST(name) TEST_EACH(name, 1)

/* Unlike ck_assert, costs nothing when it holds, so it can be used on every vertex. */
#define REQUIRE(condition, ...)        \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

#define REQUIRE_OK(call) ck_assert_int_eq(call, PLANET_OK)

#endif
