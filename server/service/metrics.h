/* Counters, and their Prometheus text. */
#ifndef SERVER_SERVICE_METRICS_H
#define SERVER_SERVICE_METRICS_H

#include <stdatomic.h>

#include "api/request/route.h"

enum { HISTOGRAM_BUCKETS = 14, STATUS_KINDS = 20 };

typedef struct histogram {
    _Atomic uint64_t counts[HISTOGRAM_BUCKETS], microseconds;
} histogram;

typedef enum counter {
    COUNT_GENERATIONS,
    COUNT_WORLDS,
    COUNT_EDITS,
    COUNT_CACHE_HITS,
    COUNT_CACHE_MISSES,
    COUNT_COLLAPSED,
    COUNT_DISK_HITS,
    COUNT_DISK_FAILURES,
    COUNT_CANCELLED,
    COUNT_EVICTED,
    COUNT_SLOW_CLIENTS,
    COUNT_QUIET_CLIENTS,
    COUNT_BYTES_SENT,
    COUNT_LINES_DROPPED,
    COUNTER_COUNT
} counter;

/* Starts zeroed. */
typedef struct metrics {
    _Atomic uint64_t counters[COUNTER_COUNT];
    _Atomic uint64_t requests[ROUTES_MAX + 1][STATUS_KINDS]; /* the last route is "other" */
    _Atomic uint64_t editions[PLANET_EDITION_LATEST + 1];    /* 0 is none */
    histogram request_time, queue_time, work_time;
} metrics;

static inline void metrics_add(metrics *self, counter which, uint64_t amount) {
    atomic_fetch_add_explicit(&self->counters[which], amount, memory_order_relaxed);
}

void histogram_observe(histogram *self, double seconds);

/* `asked` may have got no further than being zeroed. */
void metrics_count_request(metrics *self, const request *asked, int status);

void metrics_write(const metrics *self, text *out);
void metrics_write_gauge(const char *name, const char *help, double value, text *out);

#endif
