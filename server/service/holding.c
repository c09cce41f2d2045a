#include "server/service/holding.h"

/* Gives the share's new total. */
static size_t count_in(holding *self, _Atomic size_t *share, size_t total) {
    size_t more = total - (self->counted == share ? self->bytes : 0);
    if (self->counted != share)
        holding_release(self);
    self->bytes = total;
    self->counted = share;
    return atomic_fetch_add(share, more) + more;
}

bool holding_add(holding *self, holdings *all, size_t bytes) {
    size_t total = self->bytes + bytes, reserve = all->limit / 8;
    if (total <= HOLDING_FREE_BYTES || bytes == 0) {
        self->bytes = total;
        return true;
    }
    if (!self->large && total <= HOLDING_SMALL_BYTES &&
        count_in(self, &all->small, total) <= reserve)
        return true;
    self->large = true;
    size_t large = count_in(self, &all->large, total);
    /* One request alone may be as large as the other limits allow. */
    return large <= all->limit - reserve || large == total;
}

void holding_release(holding *self) {
    if (self->counted)
        *self->counted -= self->bytes;
    self->counted = NULL;
    self->bytes = 0;
}
