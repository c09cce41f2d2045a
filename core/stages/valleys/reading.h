/* What the mesh says of one point. */
#ifndef CORE_STAGES_VALLEYS_READING_H
#define CORE_STAGES_VALLEYS_READING_H

#include "core/stages/valleys/mesh/mesh.h"

typedef struct reading {
    float surface; /* of the ground, or of the still water over it */
    float ground;
    float pool;          /* the level of still water nearby; -INFINITY if there is none */
    bool pan;            /* that water has dried up */
    float bank;          /* metres to a stream's edge, negative in it, or to a shore */
    float apart;         /* roughly that, but with no step from one triangle to the next */
    float flow;          /* of that stream */
    float drawn;         /* the share of the sample's footprint that streams are drawn over */
    float plain, raised; /* as in a node */
    float slope, northward, rugged;
    country land;
} reading;

/* Jumps to self->full if the mesh runs out of nodes. */
reading mesh_read(valley_mesh *self, vec3 direction, double spacing);

/* The level that a spacing is read at. Between two, the finer is fading in. */
float level_at(double spacing);

#endif
