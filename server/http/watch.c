#include "server/http/watch.h"

#include <linux/tcp.h>
#include <math.h>
#include <netinet/in.h>
#include <stdlib.h>

#include "server/base/clock.h"

/* A reader's rate is taken over this long, or over --request-seconds if that is less. */
#define WINDOW_SECONDS 10.0

typedef struct watch {
    list link;
    int socket;
    _Atomic watch_phase phase;
    _Atomic double since;
    /* The patrol's own. */
    double window_start;
    uint64_t window_bytes;
    bool dropped;
} watch;

void watchdog_init(watchdog *self, service *watched) {
    self->service = watched;
    pthread_mutex_init(&self->lock, NULL);
    list_init(&self->connections);
}

void watchdog_notify(void *dog, struct MHD_Connection *connection, void **state,
                     enum MHD_ConnectionNotificationCode event) {
    watchdog *self = dog;
    bool started = event == MHD_CONNECTION_NOTIFY_STARTED;
    watch *each = *state = started ? calloc(1, sizeof *each) : *state;
    if (!each)
        return;
    if (started) {
        each->socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        each->since = clock_now();
    }
    pthread_mutex_lock(&self->lock);
    if (started)
        list_insert_before(&self->connections, &each->link);
    else
        list_remove(&each->link);
    pthread_mutex_unlock(&self->lock);
    if (!started)
        free(each);
}

void watch_enter(struct MHD_Connection *connection, watch_phase phase, double now) {
    watch *self =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!self)
        return;
    atomic_store_explicit(&self->since, now, memory_order_relaxed);
    atomic_store_explicit(&self->phase, phase, memory_order_release);
}

static bool reads_slowly(watch *self, const settings *chosen, double since, double now) {
    bool begins = self->window_start < since;
    if (!begins && now - self->window_start < fmin(WINDOW_SECONDS, chosen->request_seconds))
        return false;
    struct tcp_info info = {0};
    /* A kernel that does not count what was received leaves only the limit on silence. */
    if (getsockopt(self->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) != 0 ||
        info.tcpi_bytes_acked == 0)
        return false;
    bool slow = !begins && (double)(info.tcpi_bytes_acked - self->window_bytes) <
                               1024.0 * chosen->min_send_kb * (now - self->window_start);
    self->window_start = now;
    self->window_bytes = info.tcpi_bytes_acked;
    return slow;
}

static bool is_too_slow(watch *self, const settings *chosen, double now) {
    watch_phase phase = self->phase;
    double since = self->since;
    /* A request's first line cannot be told from idleness until all of it has come. */
    return phase == WATCH_SENDING ? reads_slowly(self, chosen, since, now)
                                  : phase != WATCH_WORKING &&
                                        now - since > chosen->request_seconds +
                                                          (phase == WATCH_IDLE ? IDLE_SECONDS : 0);
}

size_t watchdog_patrol(watchdog *self, double now) {
    size_t count = 0;
    pthread_mutex_lock(&self->lock);
    for (list *link = self->connections.next; link != &self->connections;
         link = link->next, count++) {
        watch *each = OWNER_OF(link, watch, link);
        if (each->dropped || !is_too_slow(each, self->service->settings, now))
            continue;
        each->dropped = true;
        /* A reset, so that the kernel does not go on holding what is unsent. */
        setsockopt(each->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
        shutdown(each->socket, SHUT_RDWR);
        metrics_add(&self->service->metrics, COUNT_SLOW_CLIENTS, 1);
    }
    pthread_mutex_unlock(&self->lock);
    return count;
}
