/* An order for directions in which those that are near each other mostly come together. */
#ifndef CORE_FOUNDATIONS_SPHERE_TOUR_H
#define CORE_FOUNDATIONS_SPHERE_TOUR_H

#include "core/foundations/base/vec.h"

typedef struct tour_stop {
    uint64_t rank;
    size_t number; /* of the direction */
} tour_stop;

/* Release it with free(). NULL without memory. */
tour_stop *tour_plan(const vec3 *directions, size_t count);

#endif
