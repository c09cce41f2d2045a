/* Collects a request's names and values, wherever they came from, checking each on its own. */
#ifndef API_REQUEST_ARGUMENTS_H
#define API_REQUEST_ARGUMENTS_H

#include "api/recipe/parts.h"
#include "api/request/request.h"

typedef struct arguments {
    request *request; /* has its route; gains `given` and any lists */
    const request_limits *limits;
    problem *why;
    int path_edition; /* 2 under /v2/ */
    bool posted;
    double values[PARAM_COUNT];
    /* The parts' defaults are the edition's, which may be given after them. So they are passed
     * over at first, and read in a second pass. */
    bool has_parts, reads_parts;
    recipe_reader reader;
    planet_recipe parts; /* owns the layers, strokes and palette that were given */
    char seed[PLANET_SEED_MAX + 1];
} arguments;

/* Whether this pass reads that name. */
bool arguments_want(arguments *self, const char *name);
bool arguments_add(arguments *self, const char *name, raw_value raw);

#endif
