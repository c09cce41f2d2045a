/* A planet's moons. */
#ifndef CORE_OUTPUTS_SYSTEMS_MOONS_H
#define CORE_OUTPUTS_SYSTEMS_MOONS_H

#include "core/outputs/systems/physics.h"

/* The planet is finished. The moons are left without names. */
void moons_add(planet_family *self, const planet_star *star, uint64_t random);

#endif
