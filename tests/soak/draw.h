/* Seeded random requests, made from the tables of routes and parameters. */
#ifndef TESTS_SOAK_DRAW_H
#define TESTS_SOAK_DRAW_H

#include "api/request/route.h"

/* Writes a target and a JSON body, which the parser may well refuse. */
void draw_request(const route *resource, uint64_t *random, text *target, text *json);

#endif
