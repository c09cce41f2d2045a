/* Where a planet's rain goes, as a network that outputs may read. */
#ifndef CORE_STAGES_VALUES_DRAINAGE_H
#define CORE_STAGES_VALUES_DRAINAGE_H

#include "core/foundations/base/vec.h"

#define DRAIN_NONE UINT32_MAX

/* Radians: about how far apart drains are. */
#define DRAIN_GAP (PI / 256)

/* A place on the floor of a great valley. Strokes, radius and amplitude change none of it. */
typedef struct drain {
    vec3 place;
    vec3 onward;       /* the next place downstream, or its own in a lake with no outlet */
    uint32_t receiver; /* the drain there, which is earlier; DRAIN_NONE at the end of its basin */
    uint32_t basin;    /* they are numbered from the largest down */
    uint32_t river;    /* the great river that runs through it, or DRAIN_NONE */
    float area, flow;  /* of its catchment at Earth's size: square metres, cubic metres a second */
    bool meets_sea;    /* `onward` is in it */
    bool lake;
} drain;

#endif
