/* What a body is like, given its mass and its light. */
#ifndef CORE_OUTPUTS_SYSTEMS_BODIES_H
#define CORE_OUTPUTS_SYSTEMS_BODIES_H

#include "core/outputs/systems/physics.h"

/* Earths: the masses that keep seas and a breathable air. */
#define LIGHTEST_HOME 0.5
#define HEAVIEST_HOME 3.0

/* Takes the kind, mass, orbit, sunlight and lock, and fills in the rest but for the name. `molten`
 * is for a moon that tides heat. */
void body_flesh_out(planet_body *self, int edition, bool is_moon, bool molten, uint64_t random);

#endif
