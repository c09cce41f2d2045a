/* A planet whose outputs are being hashed. */
#ifndef TESTS_PORTABLE_SUBJECT_H
#define TESTS_PORTABLE_SUBJECT_H

#include "core/planet.h"

typedef struct subject {
    planet_field *field;
    const planet_runner *runner;
    uint32_t hash;
} subject;

/* Exits unless it holds. */
void require(bool holds);

void add_bytes(subject *self, const void *bytes, size_t size);

#define ADD(self, value) add_bytes(self, &(value), sizeof(value))

/* Frees it too. */
void add_mesh(subject *self, planet_mesh *mesh);

/* The caller frees its points. */
planet_course river_numbered(const planet_field *field, size_t number);

/* On a river if there is one, and else on dry land. */
planet_vec3 chosen_place(const planet_field *field);

typedef void (*column)(subject *);

enum { COLUMNS_MAX = 9 };

extern bool every_kernel;

/* Leaves out the rows of all other planets. */
extern bool earth_only;

/* Prints a hash for each column, and a line for each kernel that disagrees. Each world is made on
 * another number of threads. */
void report(const char *name, const planet_recipe *recipe, const column *columns, size_t count);

#endif
