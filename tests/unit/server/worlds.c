/* How jobs get their worlds. The linker sends world builds here: see tests.mk. */
#include <semaphore.h>
#include <stdio.h>
#include <unistd.h>

#include "api/answer/answer.h"
#include "api/recipe/id.h"
#include "api/routes/table.h"
#include "server/service/memo.h"
#include "server/service/service.h"
#include "server/service/worlds.h"
#include "tests/unit/support/test.h"

/* Runs at the start of the next build only, which fails unless it returns PLANET_OK. */
static planet_status (*_Atomic before_next_build)(const planet_runner *runner);

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
__typeof__(planet_world_create) __real_planet_world_create, __wrap_planet_world_create;

planet_status __wrap_planet_world_create(const planet_recipe *recipe, planet_isa isa,
                                         const planet_runner *runner, planet_world **out) {
    planet_status (*hook)(const planet_runner *) = atomic_exchange(&before_next_build, NULL);
    planet_status status = hook ? hook(runner) : PLANET_OK;
    *out = NULL;
    return status == PLANET_OK ? __real_planet_world_create(recipe, isa, runner, out) : status;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static settings chosen;
static service planets;
static sem_t reached, proceed;

static void start(void) {
    problem why;
    ck_assert(settings_load(&chosen, &why));
    chosen.threads = 2;
    ck_assert(service_start(&planets, &chosen, &why));
    sem_init(&reached, 0, 0);
    sem_init(&proceed, 0, 0);
}

typedef struct client {
    ticket ticket;
    sem_t finished;
    atomic_bool left;
    atomic_int times_asked; /* whether it has left */
} client;

static void wake(ticket *finished) {
    sem_post(&OWNER_OF(finished, client, ticket)->finished);
}

static bool has_left(ticket *waiting) {
    client *self = OWNER_OF(waiting, client, ticket);
    self->times_asked++;
    return self->left;
}

static void ask(client *self, const char *target) {
    *self = (client){
        .ticket = {
            .service = &planets, .source = {.target = target}, .done = wake, .has_left = has_left}};
    sem_init(&self->finished, 0, 0);
    if (ticket_try(&self->ticket))
        wake(&self->ticket);
    else
        ticket_submit(&self->ticket);
}

typedef struct outcome {
    int status;
    char text[1024]; /* the start of the reply, or of the reason */
} outcome;

static outcome await(client *self) {
    sem_wait(&self->finished);
    const reply *made = self->ticket.answer ? cache_value(self->ticket.answer) : NULL;
    outcome out = {made ? STATUS_OK : self->ticket.why.status, ""};
    if (made)
        snprintf(out.text, sizeof out.text, "%.*s", (int)made->content.blocks->size,
                 made->content.blocks->data);
    else
        snprintf(out.text, sizeof out.text, "%s", self->ticket.why.detail);
    ticket_release(&self->ticket);
    return out;
}

static outcome fetch(const char *target) {
    client only;
    ask(&only, target);
    return await(&only);
}

static void assert_text(outcome got, const char *expected) {
    ck_assert_str_eq(got.text, expected);
}

#define HERE "/v1/sample?preset=blank&lat=1&lon=2"
#define THERE "/v1/sample?preset=blank&lat=3&lon=4"

static planet_status linger_once_cancelled(const planet_runner *runner) {
    sem_post(&reached);
    while (!runner->cancelled(runner->context))
        usleep(1000);
    sem_post(&reached);
    sem_wait(&proceed);
    return PLANET_CANCELLED;
}

TEST_EACH(an_unwanted_build_is_cancelled_and_a_request_just_then_gets_its_planet, 4) {
    bool by_deadline = index % 2;
    start();
    double usual_seconds = chosen.job_seconds;
    chosen.job_seconds = by_deadline ? 1 : usual_seconds;
    before_next_build = linger_once_cancelled;
    client first;
    ask(&first, HERE);
    sem_wait(&reached);
    first.left = !by_deadline;
    sem_wait(&reached);
    chosen.job_seconds = usual_seconds;
    ck_assert_int_eq(fetch(index / 2 ? HERE : THERE).status, STATUS_OK);
    sem_post(&proceed);
    ck_assert_int_eq(await(&first).status, STATUS_UNAVAILABLE);
    ck_assert_uint_eq(planets.metrics.counters[COUNT_CANCELLED], 1);
    ck_assert_uint_eq(planets.metrics.counters[COUNT_WORLDS], 1);
    service_stop(&planets);
}

static planet_status wait_unless_cancelled(const planet_runner *runner) {
    sem_post(&reached);
    while (sem_trywait(&proceed) != 0) {
        if (runner->cancelled(runner->context))
            return PLANET_CANCELLED;
        usleep(1000);
    }
    return PLANET_OK;
}

/* Returns once the second's job is parked on the first's build: it has then left its worker. */
static void share_a_build(client *first, client *second) {
    ask(first, HERE);
    sem_wait(&reached);
    size_t reserved = pool_measure(planets.workers).bytes;
    ask(second, THERE);
    for (pool_load load;
         load = pool_measure(planets.workers), load.queued[LANE_EXPRESS] || load.bytes > reserved;)
        usleep(1000);
}

TEST_EACH(a_build_goes_on_until_its_last_waiter_leaves, 2) {
    bool both_leave = index;
    start();
    before_next_build = wait_unless_cancelled;
    client first, second;
    share_a_build(&first, &second);
    first.left = true;
    for (int asked = second.times_asked; second.times_asked < asked + 2;)
        usleep(1000);
    if (both_leave)
        second.left = true;
    else
        sem_post(&proceed);
    ck_assert_int_eq(await(&second).status, both_leave ? STATUS_UNAVAILABLE : STATUS_OK);
    ck_assert_int_eq(await(&first).status, STATUS_UNAVAILABLE);
    ck_assert_uint_eq(planets.metrics.counters[COUNT_WORLDS], !both_leave);
    service_stop(&planets);
}

static planet_status fail_as_invalid(const planet_runner *runner) {
    wait_unless_cancelled(runner);
    return PLANET_INVALID;
}

TEST(an_invalid_world_is_a_server_error_for_all_its_waiters_and_is_not_kept) {
    start();
    before_next_build = fail_as_invalid;
    client both[2];
    share_a_build(&both[0], &both[1]);
    sem_post(&proceed);
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        const outcome got = await(&both[i]);
        ck_assert_int_eq(got.status, STATUS_SERVER_ERROR);
        REQUIRE(!strstr(got.text, "memory"), "%s", got.text);
    }
    ck_assert_int_eq(fetch(HERE).status, STATUS_OK);
    service_stop(&planets);
}

/* The other planet is a blank one, whose radius is `count`. */
static bool add_other(request *self, problem *why) {
    planet_recipe other = planet_recipe_default(PLANET_PRESET_BLANK);
    other.radius = self->options.count;
    text id = {0};
    id_write(&other, &id);
    bool added = request_add_id(self, id.data, id.size, why);
    text_free(&id);
    self->options.count = 0;
    return added;
}

static planet_status write_radii(const render_context *context, body *out) {
    text radii = {0};
    text_printf(&radii, "%s:", context->request->recipe.seed);
    for (size_t i = 0; i < request_field_count(context->request); i++)
        text_printf(&radii, " %g",
                    planet_field_info(i ? context->others[i - 1] : context->field).radius);
    body_adopt_text(out, &radii);
    return PLANET_OK;
}

static const param_id count_alone[] = {PARAM_SITE_COUNT, PARAM_COUNT},
                      seed_alone[] = {PARAM_SEED, PARAM_COUNT};
static const route own_routes[] = {
    {"two", FORMAT_JSON, count_alone, add_other, presets_cost, .render = write_radii},
    {"none", FORMAT_JSON, count_alone, NULL, presets_cost, write_radii, .fieldless = seed_alone},
    {0}};

TEST(a_route_may_sample_two_fields) {
    start();
    planets.routes = own_routes;
    assert_text(fetch("/v1/two?preset=noise&radius=3&count=5"), "0: 3 5");
    assert_text(fetch("/v1/two?preset=noise&radius=3&count=7"), "0: 3 7");
    assert_text(fetch("/v1/two?preset=blank&radius=2&count=9"), "0: 2 9");
    ck_assert_uint_eq(planets.metrics.counters[COUNT_WORLDS], 2);
    service_stop(&planets);
}

TEST(a_route_may_sample_no_field) {
    start();
    ck_assert_int_eq(fetch("/v1/presets").status, STATUS_OK);
    planets.routes = own_routes;
    assert_text(fetch("/v1/none?seed=a"), "a:");
    assert_text(fetch("/v1/none?seed=b"), "b:");
    assert_text(fetch("/v1/none?ocean=1"),
                "none does not take the option \"ocean\". It takes count or seed.");
    ck_assert_int_eq(fetch("/v1/p/AQIBMJ0b/none").status, STATUS_NOT_FOUND);
    ck_assert_uint_eq(planets.metrics.counters[COUNT_WORLDS], 0);
    service_stop(&planets);
}

TEST(the_steps_give_the_same_bytes_with_no_service) {
    start();
    planets.routes = own_routes;
    static const char *const targets[] = {"/v1/two?preset=noise&radius=3&count=5",
                                          "/v1/none?seed=a"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        request asked;
        problem why;
        body bytes = {0};
        ck_assert(request_parse(&asked, &(request_source){.target = targets[i]}, own_routes,
                                &chosen.limits, &why));
        REQUIRE_OK(answer_request(&asked, ENCODING_IDENTITY, planet_isa_best(), NULL, &bytes));
        const outcome served = fetch(targets[i]);
        ck_assert_uint_eq(bytes.size, strlen(served.text));
        ck_assert_mem_eq(bytes.blocks->data, served.text, bytes.size);
        body_free(&bytes);
        request_release(&asked);
    }
    service_stop(&planets);
}

TEST(a_memo_keeps_the_first_bytes_of_a_key_within_the_caches_room) {
    static const uint8_t large[3000];
    cache *worlds = worlds_create(4096);
    const memo shared = worlds_memo(worlds);
    const text one = {.data = "one", .size = 3}, other = {.data = "other", .size = 5};
    body out = {0};
    ck_assert(!shared.recall(shared.context, &one, &out));
    shared.keep(shared.context, &one, large, sizeof large);
    shared.keep(shared.context, &one, "late", 4);
    ck_assert(!worlds_have(worlds, &one));
    ck_assert(shared.recall(shared.context, &one, &out));
    ck_assert_uint_eq(out.size, sizeof large);
    ck_assert_uint_gt(cache_bytes(worlds), sizeof large);
    shared.keep(shared.context, &other, large, sizeof large);
    ck_assert(!shared.recall(shared.context, &one, &out));
    ck_assert_uint_le(cache_bytes(worlds), 4096);
    body_free(&out);
    cache_destroy(worlds);
}
