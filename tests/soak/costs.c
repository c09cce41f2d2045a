/* Runs seeded random requests on every route, and compares what they take with their estimates.
 *     costs FIRST_ROUND ROUNDS SECONDS [PART_OF_A_ROUTE or /TARGET]
 * Each is cancelled after up to SECONDS. All times are the processor's, on one thread. */
#include <execinfo.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "api/answer/answer.h"
#include "api/routes/table.h"
#include "core/foundations/base/random.h"
#include "tests/soak/draw.h"

#define TICK_SECONDS 0.004
#define LONGEST_STEP_SECONDS 0.1

/* The scheduler corrects what is left of an estimate's error. Nothing corrects its memory's. */
#define TIME_FACTOR 8.0
#define TIME_SLACK_SECONDS 0.1
#define MEMORY_SLACK_BYTES 4e6
#define MEMORY_MAX_BYTES 6e8

static volatile sig_atomic_t ticks, allowed_ticks, last_check, longest_step, trace_size;
static void *trace[16];

static void tick(int number) {
    (void)number;
    int step = ++ticks - last_check;
    if (step > longest_step)
        longest_step = step;
    if (!trace_size && step * TICK_SECONDS > LONGEST_STEP_SECONDS)
        trace_size = backtrace(trace, COUNT_OF(trace));
    if (step * TICK_SECONDS > 10 * LONGEST_STEP_SECONDS) {
        backtrace_symbols_fd(trace, trace_size, STDOUT_FILENO);
        _exit(1);
    }
}

/* Once it has said so, all that is left counts as one step. */
static bool is_cancelled(void *said) {
    if (!*(bool *)said)
        last_check = ticks;
    return *(bool *)said = ticks >= allowed_ticks;
}

static double peak_bytes(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return 1024.0 * (double)used.ru_maxrss;
}

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool parse(const char *target, const text *json, request *out) {
    static const request_limits limits = {12000000, 16384 * 16384, 250000, 32};
    const request_source source = {
        .target = target, .body = json->data, .body_size = json->size, .site = {NULL, "a", NULL}};
    return request_parse(out, &source, routes, &limits, &(problem){0});
}

static answer_needs estimate(const request *asked) {
    answer_needs needs = answer_estimate(asked, NULL);
    for (size_t i = 0; i < request_field_count(asked); i++) {
        const answer_needs edits = answer_estimate_edits(request_recipe(asked, i));
        needs = (answer_needs){needs.samples + edits.samples, needs.bytes + edits.bytes,
                               needs.world_samples};
    }
    needs.samples += needs.world_samples;
    return needs;
}

/* Of one estimated sample, on this machine. */
static double measure_sample_seconds(void) {
    request asked;
    body out = {0};
    double start = cpu_seconds();
    if (!parse("/v1/maps/color.png?width=1024", &(text){0}, &asked) ||
        answer_request(&asked, ENCODING_IDENTITY, planet_isa_best(), NULL, &out) != PLANET_OK)
        exit(1);
    body_free(&out);
    double seconds = (cpu_seconds() - start) / estimate(&asked).samples;
    request_release(&asked);
    return seconds;
}

static void draw_legal(const route *resource, uint64_t *random, request *out) {
    while (true) {
        text target = {0}, json = {0};
        draw_request(resource, random, &target, &json);
        bool legal =
            parse(target.data, &json, out) && (double)estimate(out).bytes < MEMORY_MAX_BYTES;
        const char *strokes = strstr(json.data, "\"strokes\""), *end = strrchr(json.data, ']');
        if (legal)
            printf("  %s, %zu layers, %zu strokes: %.260s %.70s %s\n", target.data,
                   out->recipe.layer_count, out->recipe.stroke_count, json.data,
                   strokes ? strokes : "", end ? end : "");
        text_free(&target);
        text_free(&json);
        if (legal)
            return;
        request_release(out);
    }
}

/* Runs in a process of its own, whose peak is then this request's. */
static bool check(const route *resource, const char *target, uint64_t random, double seconds,
                  double sample_seconds) {
    request asked;
    if (!target)
        draw_legal(resource, &random, &asked);
    else if (printf("  %s\n", target) < 0 || !parse(target, &(text){0}, &asked))
        return false;
    fflush(stdout);
    const answer_needs needs = estimate(&asked);
    malloc_trim(0);
    FILE *reset = fopen("/proc/self/clear_refs", "we");
    if (!reset || fputs("5", reset) < 0 || fclose(reset) != 0)
        return false;
    allowed_ticks = (int)(random_between(&random, 0.5, 1) * seconds / TICK_SECONDS);
    const struct timeval interval = {.tv_usec = (long)(1e6 * TICK_SECONDS)};
    double before = peak_bytes();
    setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, NULL);
    body out = {0};
    planet_status status =
        answer_request(&asked, ENCODING_GZIP, planet_isa_best(),
                       &(planet_runner){NULL, is_cancelled, &(bool){false}}, &out);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);

    double taken = ticks * TICK_SECONDS, expected = needs.samples * sample_seconds,
           bytes = peak_bytes() - before;
    bool slow = taken > TIME_FACTOR * expected + TIME_SLACK_SECONDS,
         large = bytes > (double)needs.bytes + MEMORY_SLACK_BYTES,
         failed = status != PLANET_OK && status != PLANET_CANCELLED;
    printf("%s%.0f ms of %.0f estimated, %.0f MB of %.0f, longest step %.0f ms%s%s%s%s\n",
           status ? "over " : "", 1e3 * taken, 1e3 * expected, bytes / 1e6,
           (double)needs.bytes / 1e6, 1e3 * longest_step * TICK_SECONDS, slow ? " TOO SLOW" : "",
           large ? " TOO LARGE" : "", trace_size ? " CANNOT STOP" : "", failed ? " FAILED" : "");
    fflush(stdout);
    backtrace_symbols_fd(trace, trace_size, STDOUT_FILENO);
    return !slow && !large && !failed && !trace_size;
}

int main(int count, char **words) {
    if (count < 4)
        return 2;
    long first = strtol(words[1], NULL, 10), end = first + strtol(words[2], NULL, 10);
    double sample_seconds = measure_sample_seconds();
    /* The first call loads a library, which a signal handler must not. */
    backtrace(trace, 1);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    const char *target = count > 4 && *words[4] == '/' ? words[4] : NULL;
    int failures = 0, runs = 0;
    for (long round = first; round < end; round++)
        for (const route *each = routes; each->pattern; each++) {
            if (target ? each != routes : count > 4 && !strstr(each->pattern, words[4]))
                continue;
            printf("%ld", round);
            fflush(stdout);
            if (fork() == 0)
                _exit(!check(each, target, seed_named((uint64_t)round, each->pattern),
                             strtod(words[3], NULL), sample_seconds));
            int status = 1;
            wait(&status);
            failures += status != 0;
            runs++;
        }
    printf("%d of %d requests broke their estimates or could not be stopped. A sample takes %.0f "
           "ns.\n",
           failures, runs, 1e9 * sample_seconds);
    return failures > 0;
}
