/* TEST(name) { ... } registers itself with Check, in a suite named after its file. */
#ifndef TESTS_UNIT_SUPPORT_TEST_H
#define TESTS_UNIT_SUPPORT_TEST_H

#include <check.h>
#include <stdlib.h>
#include <string.h>

void test_register(const TTest *test, int runs, int usual_step, int short_step);

/* What must hold at each of many slow places is checked at one in so many: 1 in the long form. */
extern size_t test_stride;

/* Runs with `index` from 0 to runs - 1: by 1 in the long form of the checks, and otherwise by that
 * form's step, where 0 leaves the test out. The usual form must still meet every behaviour, and
 * the short form, which is for the sanitizers, all the same C. */
#define TEST_SWEEP(name, runs, usual_step, short_step)               \
    static void name(int index);                                     \
    __attribute__((constructor)) static void register_##name(void) { \
        static const TTest test = {#name, name, __FILE__, __LINE__}; \
        test_register(&test, runs, usual_step, short_step);          \
    }                                                                \
    static void name(__attribute__((unused)) int index)

/* Each run is the same but for its seed. */
#define TEST_SEEDS(name, runs) TEST_SWEEP(name, runs, runs, runs)
/* The same, and it only takes more samples of what other tests run. */
#define TEST_SLOW(name, runs) TEST_SWEEP(name, runs, runs, 0)
#define TEST_EACH(name, runs) TEST_SWEEP(name, runs, 1, 1)
#define TEST(name) TEST_EACH(name, 1)

/* Unlike ck_assert, costs nothing when it holds, so it can be used on every vertex. */
#define REQUIRE(condition, ...)        \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

#define REQUIRE_OK(call) ck_assert_int_eq(call, PLANET_OK)

#endif
