/* Each budget is of 800 bytes, of which 100 are for small tasks. */
#include "server/pool/budget.h"

#include "server/base/clock.h"
#include "tests/unit/support/test.h"

static bool ask(budget *self, claim *wanted) {
    bool allowed = budget_allows(self, wanted, budget_owed(self));
    (allowed ? budget_grant : budget_note)(self, wanted);
    return allowed;
}

TEST(a_claim_that_old_downloads_keep_out_blocks_none_that_fits) {
    budget memory;
    budget_init(&memory, 800);
    double before = clock_now();
    claim large = {.bytes = 500}, others[] = {{.bytes = 200}, {.bytes = 200, .small = true}};
    budget_account(&memory, 200, before);
    budget_account(&memory, 200, before);
    ck_assert(!ask(&memory, &large));
    ck_assert(ask(&memory, &others[0]) && ask(&memory, &others[1]));
}

TEST(a_stream_of_newer_claims_cannot_starve_one_and_small_ones_go_on) {
    budget memory;
    budget_init(&memory, 800);
    claim old = {.bytes = 300}, large = {.bytes = 700}, passing = {.bytes = 200},
          later = {.bytes = 200}, small = {.bytes = 100, .small = true},
          more = {.bytes = 50, .small = true};
    ck_assert(ask(&memory, &old) && !ask(&memory, &large) && ask(&memory, &passing));
    budget_release(&memory, &old);
    ck_assert(!ask(&memory, &large) && !ask(&memory, &later));
    ck_assert(ask(&memory, &small) && !ask(&memory, &more));
    ck_assert(!budget_change(&memory, &small, 100, false));
    budget_release(&memory, &passing);
    ck_assert(ask(&memory, &large));
}

TEST(a_claim_that_cannot_start_yet_does_not_take_the_turn_of_the_next) {
    budget memory;
    budget_init(&memory, 800);
    budget_account(&memory, 200, clock_now());
    claim old = {.bytes = 200}, hopeless = {.bytes = 600}, next = {.bytes = 500},
          passing = {.bytes = 100}, later = {.bytes = 100};
    ck_assert(ask(&memory, &old) && !ask(&memory, &hopeless) && !ask(&memory, &next));
    ck_assert(ask(&memory, &passing));
    budget_release(&memory, &old);
    ck_assert(!ask(&memory, &later));
    budget_release(&memory, &passing);
    ck_assert(ask(&memory, &next));
}

TEST(large_claims_never_take_the_reserve_even_by_growing) {
    budget memory;
    budget_init(&memory, 800);
    claim large = {.bytes = 600}, small = {.bytes = 100, .small = true};
    ck_assert(ask(&memory, &large) && !budget_change(&memory, &large, 701, false));
    ck_assert(budget_change(&memory, &large, 700, false) && ask(&memory, &small));
    budget_release(&memory, &large);
    budget_release(&memory, &small);
    ck_assert_uint_eq(memory.large + memory.small, 0);
}
