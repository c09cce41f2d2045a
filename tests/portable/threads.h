/* A planet_runner over plain threads. */
#ifndef TESTS_PORTABLE_THREADS_H
#define TESTS_PORTABLE_THREADS_H

#include "core/planet.h"

enum { THREADS_MAX = 8 };

/* Borrows the count. */
planet_runner threaded_runner(const int *threads);

#endif
