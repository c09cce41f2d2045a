#include "tests/portable/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct loop {
    void (*body)(void *, size_t);
    void *data;
    size_t count;
    atomic_size_t next;
} loop;

static void *work(void *data) {
    loop *self = data;
    for (size_t index; (index = self->next++) < self->count;)
        self->body(self->data, index);
    return NULL;
}

static void parallel_for(void *context, size_t count, void (*body)(void *, size_t), void *data) {
    int threads = *(const int *)context;
    loop shared = {body, data, count, 0};
    pthread_t helpers[THREADS_MAX];
    for (int i = 1; i < threads; i++)
        if (pthread_create(&helpers[i], NULL, work, &shared) != 0)
            abort();
    work(&shared);
    for (int i = 1; i < threads; i++)
        pthread_join(helpers[i], NULL);
}

planet_runner threaded_runner(const int *threads) {
    return (planet_runner){parallel_for, NULL, (void *)threads};
}
