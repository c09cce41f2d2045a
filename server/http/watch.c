#include "server/http/watch.h"

#include <linux/sockios.h>
#include <linux/tcp.h>
#include <math.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/ioctl.h>

#include "server/base/clock.h"

/* A reader's rate is taken over this long, or over --request-seconds if that is less. */
#define WINDOW_SECONDS 10.0

/* When connections run short, one that has said nothing for this long makes room. */
#define QUIET_SECONDS 1.0

typedef struct watch {
    list link;
    int socket;
    _Atomic watch_phase phase;
    _Atomic double since, heard; /* the start of the phase, and the last reading of a body */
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
    self->count += started ? 1 : (size_t)-1;
    pthread_mutex_unlock(&self->lock);
    if (!started)
        free(each);
}

static watch *watch_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void watch_hear(struct MHD_Connection *connection) {
    watch *self = watch_of(connection);
    if (self)
        self->heard = clock_now();
}

void watch_enter(struct MHD_Connection *connection, watch_phase phase, double now) {
    watch *self = watch_of(connection);
    if (!self)
        return;
    atomic_store_explicit(&self->since, now, memory_order_relaxed);
    atomic_store_explicit(&self->phase, phase, memory_order_release);
}

/* Of a socket's queue: SIOCINQ or SIOCOUTQ. */
static int queued_bytes(const watch *self, unsigned long queue) {
    int bytes = 0;
    ioctl(self->socket, queue, &bytes);
    return bytes;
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

/* A delay is the client's only while there is something for it to take, or nothing of its own
 * waits to be read. */
static bool is_too_slow(watch *self, const settings *chosen, double now) {
    watch_phase phase = self->phase;
    double since = self->since;
    if (phase == WATCH_SENDING)
        return reads_slowly(self, chosen, since, now) && queued_bytes(self, SIOCOUTQ) > 0;
    /* A request's first line cannot be told from idleness until all of it has come. */
    return phase != WATCH_WORKING &&
           now - since > chosen->request_seconds + (phase == WATCH_IDLE ? IDLE_SECONDS : 0) &&
           queued_bytes(self, SIOCINQ) == 0;
}

/* The kernel's count includes the wait to be accepted or read, which only counts against a client
 * that has sent nothing: another's bytes may just have been read. */
static bool is_quiet(const watch *self, double now) {
    watch_phase phase = self->phase;
    bool settled = now - fmax(self->since, self->heard) > QUIET_SECONDS;
    struct tcp_info info = {0};
    return (phase == WATCH_RECEIVING || (phase == WATCH_IDLE && settled)) &&
           queued_bytes(self, SIOCINQ) == 0 &&
           getsockopt(self->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info}) == 0 &&
           info.tcpi_last_data_recv > 1000 * QUIET_SECONDS &&
           (settled || info.tcpi_bytes_received == 0);
}

static void drop(watchdog *self, watch *each, counter reason) {
    each->dropped = true;
    shutdown(each->socket, SHUT_RDWR);
    metrics_add(&self->service->metrics, reason, 1);
}

bool watchdog_is_crowded(const watchdog *self, size_t connections) {
    return 8 * connections >= 7 * (size_t)self->service->connection_limit;
}

size_t watchdog_patrol(watchdog *self, double now) {
    pthread_mutex_lock(&self->lock);
    size_t count = self->count, staying = count;
    for (list *link = self->connections.next; link != &self->connections; link = link->next) {
        watch *each = OWNER_OF(link, watch, link);
        if (!each->dropped && is_too_slow(each, self->service->settings, now)) {
            /* A reset, so that the kernel does not go on holding what is unsent. */
            setsockopt(each->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                       sizeof(struct linger));
            drop(self, each, COUNT_SLOW_CLIENTS);
        } else if (!each->dropped && staying > count / 2 && watchdog_is_crowded(self, count) &&
                   is_quiet(each, now)) {
            drop(self, each, COUNT_QUIET_CLIENTS);
        }
        staying -= each->dropped;
    }
    pthread_mutex_unlock(&self->lock);
    return count;
}
