/* Places that might become sites. */
#ifndef CORE_OUTPUTS_FEATURES_CANDIDATES_H
#define CORE_OUTPUTS_FEATURES_CANDIDATES_H

#include "core/field/field.h"

/* One lies in each cell of a cube of this size, and has its number as an id. */
enum { SITES_SIZE = 64, SCATTERED = 6 * SITES_SIZE * SITES_SIZE };

/* Degrees, at the preset's own amplitude. */
#define STEEPEST 12.0

/* Radians: no candidate is taken within twice this of a site. */
#define NEARBY 0.011

typedef struct candidate {
    vec3 up;
    float score;     /* 0 where no city could stand */
    float clearance; /* to the nearest site so far */
    uint32_t id;
    bool coastal, fresh_water; /* as guessed */
} candidate;

/* The best of score and elbow room together; NULL when there is no room left. Drops those that are
 * spent, or too near to `taken`, which may be NULL. */
candidate *next_site(candidate *candidates, size_t *count, const vec3 *taken);

/* The place `reach` radians from another, so many degrees from east towards north. */
vec3 place_beside(vec3 up, double reach, double degrees);

/* planet_sites_find for a field with rough sites. */
planet_status rough_sites_find(const planet_field *field, size_t wanted, double spacing,
                               const planet_runner *runner, planet_site *out, size_t *found);

#endif
