/* Lines on their way to a file that may block. A thread of its own does the writing. */
#ifndef SERVER_BASE_SPOOL_H
#define SERVER_BASE_SPOOL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct spool spool;

/* `capacity` is in bytes. NULL without memory or a thread. */
spool *spool_create(int file, size_t capacity);

/* Never waits for the file. False if the line was dropped, because too many are waiting. */
bool spool_add(spool *self, const char *line, size_t size);

/* Allows this long for what is waiting to be written. Accepts NULL. */
void spool_close(spool *self, int seconds);

#endif
