#include <sys/resource.h>

#include "tests/unit/support/test.h"

/* A busy machine must fail no test, so only a deadlock is left to the wall clock. */
enum { PROCESSOR_SECONDS = 120, WALL_SECONDS = 1800 };

static struct {
    const TTest *test;
    int runs, short_step;
} tests[512];
static size_t test_count;

void test_register(const TTest *test, int runs, int short_step) {
    if (test_count == sizeof tests / sizeof *tests)
        abort();
    tests[test_count].test = test;
    tests[test_count].short_step = short_step;
    tests[test_count++].runs = runs;
}

int main(void) {
    const char *is_short = getenv("SHORT_TESTS");
    /* Each test is a process, with a count of its own. */
    setrlimit(RLIMIT_CPU, &(struct rlimit){PROCESSOR_SECONDS, PROCESSOR_SECONDS + 1});
    SRunner *runner = srunner_create(NULL);
    for (size_t i = 0; i < test_count;) {
        const char *file = tests[i].test->file;
        Suite *suite = suite_create(strrchr(file, '/') + 1);
        for (; i < test_count && strcmp(tests[i].test->file, file) == 0; i++) {
            TCase *cases = tcase_create(tests[i].test->name);
            tcase_set_timeout(cases, WALL_SECONDS);
            int step = is_short && *is_short ? tests[i].short_step : 1;
            for (int run = 0; run < tests[i].runs; run += step)
                tcase_add_loop_test(cases, tests[i].test, run, run + 1);
            suite_add_tcase(suite, cases);
        }
        srunner_add_suite(runner, suite);
    }
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner), run = srunner_ntests_run(runner);
    srunner_free(runner);
    return failed > 0 || run == 0;
}
