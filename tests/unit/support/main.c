#include <sys/resource.h>

#include "tests/unit/support/test.h"

/* A busy machine must fail no test, so only a deadlock is left to the wall clock. */
enum { PROCESSOR_SECONDS = 120, WALL_SECONDS = 1800 };

typedef enum form { FORM_SHORT, FORM_USUAL, FORM_LONG, FORM_COUNT } form;

static struct {
    const TTest *test;
    int runs, steps[FORM_COUNT];
} tests[512];
static size_t test_count;
size_t test_stride;

void test_register(const TTest *test, int runs, int usual_step, int short_step) {
    if (test_count == sizeof tests / sizeof *tests)
        abort();
    tests[test_count].test = test;
    tests[test_count].steps[FORM_SHORT] = short_step;
    tests[test_count].steps[FORM_USUAL] = usual_step;
    tests[test_count].steps[FORM_LONG] = 1;
    tests[test_count++].runs = runs;
}

static form form_named(const char *name) {
    if (name && strcmp(name, "short") == 0)
        return FORM_SHORT;
    return name && strcmp(name, "long") == 0 ? FORM_LONG : FORM_USUAL;
}

int main(void) {
    const form chosen = form_named(getenv("CHECKS"));
    test_stride = (size_t[]){[FORM_SHORT] = 16, [FORM_USUAL] = 4, [FORM_LONG] = 1}[chosen];
    /* Each test is a process, with a count of its own. */
    setrlimit(RLIMIT_CPU, &(struct rlimit){PROCESSOR_SECONDS, PROCESSOR_SECONDS + 1});
    SRunner *runner = srunner_create(NULL);
    for (size_t i = 0; i < test_count;) {
        const char *file = tests[i].test->file;
        Suite *suite = suite_create(strrchr(file, '/') + 1);
        for (; i < test_count && strcmp(tests[i].test->file, file) == 0; i++) {
            TCase *cases = tcase_create(tests[i].test->name);
            tcase_set_timeout(cases, WALL_SECONDS);
            int step = tests[i].steps[chosen];
            for (int run = 0; step > 0 && run < tests[i].runs; run += step)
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
