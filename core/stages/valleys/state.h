/* What the stage keeps for a world. */
#ifndef CORE_STAGES_VALLEYS_STATE_H
#define CORE_STAGES_VALLEYS_STATE_H

#include "core/stages/contracts/water.h"
#include "core/stages/valleys/basins.h"
#include "core/stages/valleys/finish.h"
#include "core/stages/valleys/trace.h"

typedef struct valleys {
    valley_model model;
    finisher finisher;
    river_list rivers;
    trunk_basins *basins;
    float highest;     /* metres, about */
    float deepest_cut; /* the most metres between the layers and the shaped land */
} valleys;

void valleys_shape(const water_use *use, const direction_batch *points, double spacing,
                   field_values *values);

/* The thread's mesh, set to the field's exaggeration. */
valley_mesh *valleys_mesh(const water_use *use);

#endif
