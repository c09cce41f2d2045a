/* Stars of the main sequence. */
#ifndef CORE_OUTPUTS_SYSTEMS_STAR_H
#define CORE_OUTPUTS_SYSTEMS_STAR_H

#include "core/outputs/systems/physics.h"

/* All but its name. */
planet_star star_of_class(planet_star_class kind, uint64_t random);

/* Within this many metres, tides have locked a rocky planet to the star. */
double star_locking_reach(const planet_star *star);

#endif
