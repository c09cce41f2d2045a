#ifndef SERVER_BASE_CLOCK_H
#define SERVER_BASE_CLOCK_H

#include <time.h>

static inline double clock_read(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Seconds since some fixed moment. */
static inline double clock_now(void) {
    return clock_read(CLOCK_MONOTONIC);
}

#endif
