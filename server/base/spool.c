#include "server/base/spool.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Lines gather in one half of `bytes` while the other is written. */
struct spool {
    int file;
    size_t half;
    pthread_t writer;
    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    bool closing;
    size_t start, size; /* of the lines that are gathering */
    char bytes[];
};

static void write_all(int file, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(file, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return;
    }
}

static void *write_lines(void *data) {
    spool *self = data;
    pthread_mutex_lock(&self->lock);
    while (self->size > 0 || !self->closing) {
        if (self->size == 0) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        const char *lines = self->bytes + self->start;
        size_t size = self->size;
        self->start = self->half - self->start;
        self->size = 0;
        pthread_mutex_unlock(&self->lock);
        write_all(self->file, lines, size);
        pthread_mutex_lock(&self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

spool *spool_create(int file, size_t capacity) {
    spool *self = calloc(1, sizeof *self + capacity);
    if (!self)
        return NULL;
    self->file = file;
    self->half = capacity / 2;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    if (pthread_create(&self->writer, NULL, write_lines, self) == 0)
        return self;
    free(self);
    return NULL;
}

bool spool_add(spool *self, const char *line, size_t size) {
    pthread_mutex_lock(&self->lock);
    bool fits = self->size + size <= self->half;
    if (fits) {
        memcpy(self->bytes + self->start + self->size, line, size);
        self->size += size;
    }
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->changed);
    return fits;
}

void spool_close(spool *self, int seconds) {
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->changed);
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_sec += seconds;
    /* A writer that is stuck keeps the spool until the process ends. */
    if (pthread_timedjoin_np(self->writer, NULL, &limit) == 0)
        free(self);
    else
        pthread_detach(self->writer);
}
