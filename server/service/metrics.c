#include "server/service/metrics.h"

#include <inttypes.h>

#include "api/routes/table.h"

static const double bucket_tops[HISTOGRAM_BUCKETS - 1] = {
    0.0005, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60};

static const int statuses[STATUS_KINDS] = {
    200, 204, 206, 304, 308, 400, 404, 405, 412, 413,
    414, 415, 416, 422, 500, 501, 503, 504, 507, STATUS_CLIENT_LEFT};

void histogram_observe(histogram *self, double seconds) {
    size_t bucket = 0;
    while (bucket < COUNT_OF(bucket_tops) && seconds > bucket_tops[bucket])
        bucket++;
    atomic_fetch_add_explicit(&self->counts[bucket], 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&self->microseconds, (uint64_t)(seconds * 1e6), memory_order_relaxed);
}

void metrics_count_request(metrics *self, const request *asked, int status) {
    const route *resource = asked->route;
    atomic_fetch_add_explicit(&self->editions[asked->recipe.edition], 1, memory_order_relaxed);
    size_t kind = 0;
    while (kind + 1 < STATUS_KINDS && statuses[kind] != status)
        kind++;
    atomic_fetch_add_explicit(&self->requests[resource ? resource - routes : ROUTES_MAX][kind], 1,
                              memory_order_relaxed);
}

static void write_head(const char *name, const char *type, const char *help, text *out) {
    text_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metrics_write_gauge(const char *name, const char *help, double value, text *out) {
    write_head(name, "gauge", help, out);
    text_printf(out, "%s %.0f\n", name, value);
}

static void write_histogram(const histogram *self, const char *name, const char *help, text *out) {
    write_head(name, "histogram", help, out);
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(bucket_tops); i++)
        text_printf(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, bucket_tops[i],
                    total += self->counts[i]);
    total += self->counts[HISTOGRAM_BUCKETS - 1];
    text_printf(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n%s_sum %.6f\n%s_count %" PRIu64 "\n",
                name, total, name, (double)self->microseconds / 1e6, name, total);
}

void metrics_write(const metrics *self, text *out) {
    static const char *const counters[COUNTER_COUNT][2] = {
        {"planetd_generations_total", "Replies generated."},
        {"planetd_worlds_built_total", "World models built."},
        {"planetd_strokes_fitted_total", "Lists of strokes fitted to their worlds."},
        {"planetd_cache_hits_total", "Requests answered from memory."},
        {"planetd_cache_misses_total", "Requests that started a job."},
        {"planetd_cache_collapsed_total", "Requests that shared another's job."},
        {"planetd_disk_cache_hits_total", "Jobs answered from the disk cache."},
        {"planetd_disk_cache_write_failures_total",
         "Replies that could not be written to the disk cache."},
        {"planetd_jobs_cancelled_total",
         "Jobs stopped at their deadline, or because their clients left."},
        {"planetd_jobs_restarted_total",
         "Small jobs that overran, and had to start again as large ones."},
        {"planetd_slow_clients_dropped_total",
         "Connections dropped for sending or reading too slowly."},
        {"planetd_quiet_clients_dropped_total",
         "Quiet connections closed to make room for new ones."},
        {"planetd_response_bytes_total", "Bytes in the bodies of replies."},
        {"planetd_log_lines_dropped_total",
         "Lines left out of the log, because it was not read quickly enough."}};
    write_head("planetd_requests_total", "counter", "Requests by route and status.", out);
    for (size_t i = 0; i <= ROUTES_MAX; i++)
        for (size_t kind = 0; kind < STATUS_KINDS; kind++) {
            uint64_t count = self->requests[i][kind];
            if (count)
                text_printf(out, "planetd_requests_total{route=\"%s\",status=\"%d\"} %" PRIu64 "\n",
                            i < ROUTES_MAX ? routes[i].pattern : "other", statuses[kind], count);
        }
    write_head("planetd_edition_requests_total", "counter", "Requests by their recipe's edition.",
               out);
    for (int edition = 1; edition <= PLANET_EDITION_LATEST; edition++)
        text_printf(out, "planetd_edition_requests_total{edition=\"%d\"} %" PRIu64 "\n", edition,
                    (uint64_t)self->editions[edition]);
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        write_head(counters[i][0], "counter", counters[i][1], out);
        text_printf(out, "%s %" PRIu64 "\n", counters[i][0], (uint64_t)self->counters[i]);
    }
    write_histogram(&self->request_time, "planetd_request_seconds",
                    "From a request's first line to its reply's last byte.", out);
    write_histogram(&self->queue_time, "planetd_queue_seconds",
                    "Time that jobs waited for a worker and for memory.", out);
    write_histogram(&self->work_time, "planetd_work_seconds", "Time that jobs took once started.",
                    out);
}
