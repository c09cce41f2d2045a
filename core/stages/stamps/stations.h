/* The places along a road or a canal at which its level is set. */
#ifndef CORE_STAGES_STAMPS_STATIONS_H
#define CORE_STAGES_STAMPS_STATIONS_H

#include "core/foundations/base/vec.h"

/* Lengths are radians, and the level is normalised. */
typedef struct station {
    vec3 at, ahead; /* `ahead` is along the ground to the next; the last keeps the one before's */
    float length;   /* to the next; 0 for the last */
    float level;    /* of a road, or of a canal's towpath */
    float reach;    /* of its banks, beyond its level part */
} station;

/* One at each point of the path, and others about a width apart, or further on a very long way.
 * Sets the places, unless `out` is NULL. Gives 0 if the path goes nowhere, or if a leg joins
 * opposite points. */
size_t stations_place(const planet_stroke *way, double width, station *out);

/* Radians along the ground from a station. */
static inline vec3 station_towards(const station *from, double distance) {
    return vec_unit(vec_step(from->at, from->ahead, distance));
}

#endif
