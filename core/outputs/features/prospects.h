/* Judges from afar where towns could be. */
#ifndef CORE_OUTPUTS_FEATURES_PROSPECTS_H
#define CORE_OUTPUTS_FEATURES_PROSPECTS_H

#include "core/outputs/features/candidates.h"

/* Radians to the sea that makes a place a harbour: 75 km at Earth's size. */
#define SEA_NEAR 0.0118

typedef struct prospect {
    planet_site_kind kind;
    float fertility;
    vec3 inland, offshore; /* a harbour's coast lies between them */
} prospect;

/* Starts zeroed. A drain's id is its number, after the scattered candidates'. */
typedef struct prospects {
    candidate *candidates;
    size_t count;
    prospect *by_id;
} prospects;

/* Call prospects_release whatever this returns. */
planet_status prospects_find(prospects *self, const planet_field *natural,
                             const planet_runner *runner);
void prospects_release(prospects *self);

#endif
