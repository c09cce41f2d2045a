/* Where the continents lie, before plates and noise reshape them. */
#ifndef CORE_STAGES_TECTONICS_CONTINENTS_H
#define CORE_STAGES_TECTONICS_CONTINENTS_H

#include "core/stages/tectonics/sketch.h"

enum { CRATONS = 9 };

/* Each continent is a cluster of round cratons, unless the user drew them. */
typedef struct continent_map {
    const sketch *drawn; /* if not NULL, the rest is unset */
    int count;
    struct craton {
        float centre[3], radius;
    } cratons[PLANET_CONTINENTS_MAX][CRATONS];
    float growth; /* radians added to every coast, to cover the share of land asked for */
} continent_map;

typedef struct continent_plan {
    double land_share;
    bool shuns_poles; /* else they lie at any latitude, as Earth's do */
} continent_plan;

void continents_init(continent_map *self, int count, continent_plan plan, uint64_t seed);

/* Roughly the radians to the nearest coast: positive inland. */
void continents_evaluate(const continent_map *self, const direction_batch *points, float *inland);

#endif
