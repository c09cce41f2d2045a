/* A vortex that winds up whatever pattern is read through it. */
#ifndef CORE_FOUNDATIONS_NOISE_STORM_H
#define CORE_FOUNDATIONS_NOISE_STORM_H

#include "core/foundations/base/batch.h"

typedef struct storm {
    vec3 eye;
    double tightness; /* 1 / radius^2 */
    double twist;     /* signed by hemisphere */
} storm;

/* Turns points about the eye, the more the nearer they are. */
void storm_swirl(const storm *self, direction_batch *points);

#endif
