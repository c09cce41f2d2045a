/* Runs the daemon until SIGTERM or SIGINT. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "api/base/version.h"
#include "server/base/clock.h"
#include "server/commands/commands.h"
#include "server/config/address.h"
#include "server/http/exchange.h"

enum { IDLE_SECONDS = 75, SENDING_GRACE_SECONDS = 10 };

static void allow_open_files(rlim_t wanted) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < wanted) {
        files.rlim_cur = wanted < files.rlim_max ? wanted : files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static struct MHD_Daemon *start_http(http_front *front, int socket) {
    const settings *chosen = front->service->settings;
    allow_open_files((rlim_t)chosen->max_connections + 256);
    unsigned threads = (unsigned)(chosen->threads < 16 ? chosen->threads : 16);
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, chosen->max_connections, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, NULL},
        {threads > 1 ? MHD_OPTION_THREAD_POOL_SIZE : MHD_OPTION_END, threads, NULL},
        {MHD_OPTION_END, 0, NULL}};
    return MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
                            exchange_handle, front, MHD_OPTION_URI_LOG_CALLBACK, exchange_begin,
                            front, MHD_OPTION_NOTIFY_COMPLETED, exchange_end, front,
                            MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

/* Waits a moment, does the housekeeping, and says whether a signal came. */
static bool tick(const http_front *front, const sigset_t *signals, long milliseconds) {
    bool signalled =
        sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = milliseconds * 1000000}) > 0;
    pool_expire(front->service->workers, clock_now());
    return signalled;
}

/* libmicrohttpd aborts if it is stopped while a connection is suspended. */
static void drain(http_front *front, struct MHD_Daemon *daemon, int socket,
                  const sigset_t *signals) {
    front->stopping = true;
    MHD_quiesce_daemon(daemon);
    shutdown(socket, SHUT_RDWR);
    while (front->waiting > 0)
        if (tick(front, signals, 5))
            _exit(1);
    double deadline = clock_now() + SENDING_GRACE_SECONDS;
    while (front->open > 0 && clock_now() < deadline && !tick(front, signals, 5)) {
    }
    MHD_stop_daemon(daemon);
}

bool command_serve(const command_line *line, problem *why) {
    const settings *chosen = &line->settings;
    int socket = address_listen(chosen->listen, why);
    if (socket < 0)
        return false;
    /* Blocked before any thread starts, so that only `tick` receives them. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);

    service planets;
    http_front front = {.service = &planets};
    struct MHD_Daemon *daemon = service_start(&planets, chosen) ? start_http(&front, socket) : NULL;
    if (daemon) {
        fprintf(stderr,
                "planetd " PLANETD_VERSION " listening on http://%s (threads: %d, kernel: %s)\n",
                address_of(socket).text, chosen->threads, planet_isa_names[chosen->isa]);
        while (!tick(&front, &signals, 250)) {
        }
        drain(&front, daemon, socket, &signals);
    }
    service_stop(&planets);
    close(socket);
    return daemon || refuse(why, STATUS_SERVER_ERROR, NULL,
                            "Cannot start: too little memory, or too many threads (--threads).");
}
