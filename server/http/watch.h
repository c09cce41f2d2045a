/* Drops clients that send or read too slowly. libmicrohttpd's own timeout only notices silence. */
#ifndef SERVER_HTTP_WATCH_H
#define SERVER_HTTP_WATCH_H

#include <microhttpd.h>
#include <pthread.h>

#include "server/base/list.h"
#include "server/service/service.h"

enum { IDLE_SECONDS = 75 };

typedef struct watchdog {
    service *service;
    pthread_mutex_t lock; /* guards what follows */
    list connections;
    size_t count;
} watchdog;

void watchdog_init(watchdog *self, service *watched);

/* For MHD_OPTION_NOTIFY_CONNECTION. */
void watchdog_notify(void *dog, struct MHD_Connection *connection, void **state,
                     enum MHD_ConnectionNotificationCode event);

/* Call a few times a second, from one thread. Returns the number of connections. */
size_t watchdog_patrol(watchdog *self, double now);

/* If so, a patrol closes quiet connections, and the next should follow soon. */
bool watchdog_is_crowded(const watchdog *self, size_t connections);

typedef enum watch_phase { WATCH_RECEIVING, WATCH_WORKING, WATCH_SENDING, WATCH_IDLE } watch_phase;

void watch_enter(struct MHD_Connection *connection, watch_phase phase, double now);

/* Notes that more of a body has been read. */
void watch_hear(struct MHD_Connection *connection);

#endif
