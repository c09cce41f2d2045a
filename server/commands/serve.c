/* Runs the daemon until SIGTERM or SIGINT. */
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "api/base/version.h"
#include "server/base/clock.h"
#include "server/commands/commands.h"
#include "server/config/address.h"
#include "server/config/machine.h"
#include "server/http/exchange.h"
#include "server/http/watch.h"

enum { SENDING_GRACE_SECONDS = 10, LOG_GRACE_SECONDS = 2, LOG_BYTES = 2 << 20 };

static void allow_open_files(rlim_t wanted) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < wanted) {
        files.rlim_cur = wanted < files.rlim_max ? wanted : files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static struct MHD_Daemon *start_http(http_front *front, watchdog *dog, int socket) {
    const settings *chosen = front->service->settings;
    int connections = front->service->connection_limit;
    allow_open_files((rlim_t)connections + 256);
    unsigned threads = (unsigned)(chosen->threads < 16 ? chosen->threads : 16);
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, connections, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, NULL},
        {threads > 1 ? MHD_OPTION_THREAD_POOL_SIZE : MHD_OPTION_END, threads, NULL},
        {MHD_OPTION_END, 0, NULL}};
    return MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            exchange_handle, front, MHD_OPTION_URI_LOG_CALLBACK, exchange_begin,
                            front, MHD_OPTION_NOTIFY_COMPLETED, exchange_end, front,
                            MHD_OPTION_NOTIFY_CONNECTION, watchdog_notify, dog, MHD_OPTION_ARRAY,
                            options, MHD_OPTION_END);
}

typedef struct daemon_state {
    service planets;
    http_front front;
    watchdog dog;
} daemon_state;

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

static atomic_bool signalled;

/* A thread of its own, so that the second signal ends the process whatever the others wait for. */
static void *await_signals(void *unused) {
    (void)unused;
    const sigset_t signals = stop_signals();
    int number;
    sigwait(&signals, &number);
    signalled = true;
    sigwait(&signals, &number);
    _exit(1);
}

/* Call before any other thread starts. */
static bool catch_signals(problem *why) {
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    pthread_t thread;
    return (pthread_create(&thread, NULL, await_signals, NULL) == 0 &&
            pthread_detach(thread) == 0) ||
           refuse_no_memory(why);
}

/* Waits a moment, then does the housekeeping. */
static void tick(daemon_state *self, long milliseconds) {
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
    service_expire(&self->planets, clock_now());
    self->front.connections = watchdog_patrol(&self->dog, clock_now());
#ifdef __GLIBC__
    /* Freed blocks stay resident between live ones, which is quick until the budget is near. */
    const settings *chosen = self->planets.settings;
    if (machine_resident_bytes() > (chosen->cache_mb + 0.6 * chosen->memory_mb) * 0x1p20)
        malloc_trim(0);
#endif
}

/* libmicrohttpd aborts if it is stopped while a connection is suspended. Until the accepted jobs
 * are done, new connections are still taken, and told that the daemon is stopping. */
static void drain(daemon_state *self, struct MHD_Daemon *daemon, int socket) {
    self->front.stopping = true;
    while (self->front.waiting > 0)
        tick(self, 5);
    MHD_quiesce_daemon(daemon);
    shutdown(socket, SHUT_RDWR);
    double deadline = clock_now() + SENDING_GRACE_SECONDS;
    while (self->front.open > 0 && clock_now() < deadline)
        tick(self, 5);
    MHD_stop_daemon(daemon);
}

static bool serve(daemon_state *self, int socket, problem *why) {
    const settings *chosen = self->planets.settings;
    self->front.service = &self->planets;
    watchdog_init(&self->dog, &self->planets);
    bool logs = chosen->log != LOG_OFF;
    self->front.log = logs ? spool_create(STDOUT_FILENO, LOG_BYTES) : NULL;
    bool ready = assets_prepare(self->front.assets) && (self->front.log || !logs);
    struct MHD_Daemon *daemon = ready ? start_http(&self->front, &self->dog, socket) : NULL;
    if (!daemon)
        return refuse(why, STATUS_SERVER_ERROR, NULL,
                      "Cannot start: too little memory, or too many threads (--threads).");
    fprintf(stderr,
            "planetd " PLANETD_VERSION " listening on http://%s (threads: %d, kernel: %s)\n",
            address_of(socket).text, chosen->threads, planet_isa_names[chosen->isa]);
    while (!signalled)
        tick(self, watchdog_is_crowded(&self->dog, self->front.connections) ? 10 : 100);
    drain(self, daemon, socket);
    return true;
}

static bool prepare_store(service *planets, problem *why) {
    return !planets->shelf.store || !planets->settings->saving ||
           store_prepare(planets->shelf.store, why);
}

bool command_serve(const command_line *line, problem *why) {
    const settings *chosen = &line->settings;
    int socket = catch_signals(why) ? address_listen(chosen->listen, why) : -1;
    if (socket < 0)
        return false;
    daemon_state self = {0};
    bool served = service_start(&self.planets, chosen, why) && prepare_store(&self.planets, why) &&
                  serve(&self, socket, why);
    service_stop(&self.planets);
    spool_close(self.front.log, LOG_GRACE_SECONDS);
    assets_release(self.front.assets);
    close(socket);
    return served;
}
