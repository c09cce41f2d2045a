#include "tests/unit/support/test.h"

static struct {
    const TTest *test;
    int runs;
} tests[512];
static size_t test_count;

void test_register(const TTest *test, int runs) {
    if (test_count == sizeof tests / sizeof *tests)
        abort();
    tests[test_count].test = test;
    tests[test_count++].runs = runs;
}

int main(void) {
    SRunner *runner = srunner_create(NULL);
    for (size_t i = 0; i < test_count;) {
        const char *file = tests[i].test->file;
        Suite *suite = suite_create(strrchr(file, '/') + 1);
        for (; i < test_count && strcmp(tests[i].test->file, file) == 0; i++) {
            TCase *cases = tcase_create(tests[i].test->name);
            tcase_set_timeout(cases, 120);
            tcase_add_loop_test(cases, tests[i].test, 0, tests[i].runs);
            suite_add_tcase(suite, cases);
        }
        srunner_add_suite(runner, suite);
    }
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner), run = srunner_ntests_run(runner);
    srunner_free(runner);
    return failed > 0 || run == 0;
}
