#include "server/pool/budget.h"

#include "server/base/clock.h"

void budget_init(budget *self, size_t capacity) {
    *self = (budget){.capacity = capacity};
    list_init(&self->waiting);
}

size_t budget_limit(const budget *self, bool small) {
    size_t reserve = self->capacity / 8, most = (size_t)256 << 20;
    return self->capacity - (small ? 0 : reserve < most ? reserve : most);
}

static bool fits(const budget *self, const claim *wanted) {
    return self->small + self->large + wanted->bytes <= self->capacity &&
           (wanted->small || self->large + wanted->bytes <= budget_limit(self, false));
}

/* What would be in use, were the claim granted and all that is newer or small gone. */
static size_t at_its_turn(const budget *self, const claim *waiting) {
    return self->large - waiting->newer + waiting->bytes;
}

const claim *budget_owed(const budget *self) {
    for (const list *link = self->waiting.next; link != &self->waiting; link = link->next)
        if (at_its_turn(self, OWNER_OF(link, claim, link)) <= budget_limit(self, false))
            return OWNER_OF(link, claim, link);
    return NULL;
}

bool budget_allows(const budget *self, const claim *wanted, const claim *owed) {
    /* Small tasks go on in the room that it will leave, which is at least the reserve. */
    return fits(self, wanted) &&
           (!owed || owed == wanted ||
            (wanted->small &&
             self->small + wanted->bytes + at_its_turn(self, owed) <= self->capacity));
}

void budget_note(budget *self, claim *wanted) {
    if (wanted->waits || fits(self, wanted))
        return;
    wanted->waits = true;
    wanted->since = clock_now();
    wanted->newer = 0;
    list_insert_before(&self->waiting, &wanted->link);
}

void budget_withdraw(claim *wanted) {
    if (wanted->waits)
        list_remove(&wanted->link);
    wanted->waits = false;
}

void budget_account(budget *self, ptrdiff_t bytes, double since) {
    self->large += (size_t)bytes;
    for (list *link = self->waiting.next;
         link != &self->waiting && OWNER_OF(link, claim, link)->since < since; link = link->next)
        OWNER_OF(link, claim, link)->newer += (size_t)bytes;
}

static void count(budget *self, const claim *granted, ptrdiff_t sign) {
    if (granted->small)
        self->small += (size_t)sign * granted->bytes;
    else
        budget_account(self, sign * (ptrdiff_t)granted->bytes, granted->since);
}

void budget_grant(budget *self, claim *wanted) {
    budget_withdraw(wanted);
    wanted->since = clock_now();
    count(self, wanted, 1);
}

void budget_release(budget *self, const claim *granted) {
    count(self, granted, -1);
}

bool budget_change(budget *self, claim *granted, size_t bytes, bool small) {
    const claim changed = {.bytes = bytes, .small = small, .since = granted->since};
    count(self, granted, -1);
    bool allowed = budget_allows(self, &changed, budget_owed(self));
    if (allowed)
        *granted = changed;
    count(self, granted, 1);
    return allowed;
}
