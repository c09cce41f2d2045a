/* Which task may have its memory now. One that does not fit is passed by those that do, until it is
 * only their memory that keeps it out. The caller does the locking. */
#ifndef SERVER_POOL_BUDGET_H
#define SERVER_POOL_BUDGET_H

#include "server/base/list.h"

/* Starts zeroed, but for the first two. */
typedef struct claim {
    size_t bytes;
    bool small; /* may use the reserve */
    bool waits;
    double since; /* as clock_now: when it was granted, or first did not fit */
    size_t newer; /* while it waits: bytes that others have taken since */
    list link;
} claim;

typedef struct budget {
    size_t capacity;
    size_t small, large; /* bytes in use: by small tasks, and by all else */
    list waiting;        /* oldest first */
} budget;

void budget_init(budget *self, size_t capacity);

/* The most that one claim can ever have. */
size_t budget_limit(const budget *self, bool small);

/* The oldest waiting claim that only newer ones keep out, or NULL. */
const claim *budget_owed(const budget *self);

/* `owed` is budget_owed's. */
bool budget_allows(const budget *self, const claim *wanted, const claim *owed);

/* Starts a claim's wait, if it does not fit. */
void budget_note(budget *self, claim *wanted);
void budget_withdraw(claim *wanted);

void budget_grant(budget *self, claim *wanted);
void budget_release(budget *self, const claim *granted);

/* Changes a granted claim, if the budget allows its new form. */
bool budget_change(budget *self, claim *granted, size_t bytes, bool small);

/* Memory outside any claim; negative when it is freed. `since` is when it was asked for, and the
 * same both times. */
void budget_account(budget *self, ptrdiff_t bytes, double since);

#endif
